<?xml version="1.0" encoding="UTF-8"?>
{% macro html(tag, content) %}
<{{ tag }} format="html"><text>{{ content|forceescape }}</text></{{ tag }}>
{%- endmacro %}
<quiz>
{% for category, questions in categories.items() %}
  <question type="category">
    <category><text>$course$/top/{{ parent }}/{{ category }}</text></category>
  </question>
  {% for question in questions %}
  <question type="{{ question.kind }}">
    <name><text>{{ question.name }}</text></name>
    {{ html("questiontext", question.text) }}
    {{ html("generalfeedback", question.feedback) }}
    {% if question.kind == "multichoice" %}
    <single>true</single>
    <shuffleanswers>{{ "true" if question.shuffled else "false" }}</shuffleanswers>
    <answernumbering>{{ question.numbering }}</answernumbering>
    {% endif %}
    {% for answer in question.answers %}
    <answer fraction="{{ 100 if answer.right else 0 }}" format="html">
      <text>{{ answer.text|forceescape }}</text>
      {{ html("feedback", answer.feedback) }}
      {% if answer.tolerance %}
      <tolerance>{{ answer.tolerance }}</tolerance>
      {% endif %}
    </answer>
    {% endfor %}
    {% for hint in question.hints %}
    {{ html("hint", hint) }}
    {% endfor %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>
