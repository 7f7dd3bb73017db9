{# Canvas unwraps a bare paragraph, and stores it as plain text with its entities still in it.
   A wrapper with a class keeps it HTML. #}
{% macro html(content) %}
<material><mattext texttype="text/html">&lt;div class="lesson"&gt;{{ content|forceescape }}&lt;/div&gt;</mattext></material>
{%- endmacro %}

{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}

{% macro show(feedback, choice=none) %}
<respcondition continue="Yes">
      <conditionvar>{% if choice %}<varequal respident="response1">{{ choice }}</varequal>{% else %}<other/>{% endif %}</conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="{{ feedback }}"/>
    </respcondition>
{%- endmacro %}

{# Canvas tells the kinds of feedback apart by words in their identifiers. #}
{% macro feedback(ident, content) %}
<itemfeedback ident="{{ ident }}"><flow_mat>{{ html(content) }}</flow_mat></itemfeedback>
{%- endmacro %}

{% macro item(question, ident, title, points) %}
<item ident="{{ ident }}" title="{{ title }}">
  <itemmetadata><qtimetadata>
    {{ field("question_type", "multiple_choice_question" if question.choices else "numerical_question") }}
    {{ field("points_possible", points) }}
  </qtimetadata></itemmetadata>
  <presentation>
    {{ html(question.text) }}
    {% if question.choices %}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      {% for choice in question.choices %}
      <response_label ident="{{ loop.index }}"><material><mattext texttype="text/plain">{{ choice.text }}</mattext></material></response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% else %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
    </response_str>
    {% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
    {% if question.reasoning %}
    {{ show("general_fb") }}
    {% endif %}
    {# The last condition to name a choice sets its marks, so the feedback goes first. #}
    {% for choice in question.choices %}
    {{ show(loop.index ~ "_fb", loop.index) }}
    {% endfor %}
    <respcondition continue="No">
      <conditionvar>
        {% for choice in question.choices %}
        {% if choice.right %}
        <varequal respident="response1">{{ loop.index }}</varequal>
        {% endif %}
        {% else %}
        <vargte respident="response1">{{ question.accepted[0] }}</vargte>
        <varlte respident="response1">{{ question.accepted[1] }}</varlte>
        {% endfor %}
      </conditionvar>
      <setvar varname="SCORE" action="Set">100</setvar>
    </respcondition>
    {% if question.mistakes %}
    {{ show("general_incorrect_fb") }}
    {% endif %}
  </resprocessing>
  {% if question.reasoning %}
  {{ feedback("general_fb", question.reasoning) }}
  {% endif %}
  {% if question.mistakes %}
  {{ feedback("general_incorrect_fb", question.mistakes) }}
  {% endif %}
  {% for choice in question.choices %}
  {{ feedback(loop.index ~ "_fb", choice.feedback) }}
  {% endfor %}
</item>
{%- endmacro %}
