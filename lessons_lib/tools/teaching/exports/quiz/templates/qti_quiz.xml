<?xml version="1.0" encoding="UTF-8"?>
{% from "qti_item.xml" import item %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz }}" title="{{ title }}">
<section ident="root_section">
{% for group in groups %}
{% set ident = quiz ~ "_" ~ loop.index %}
<section ident="{{ ident }}" title="{{ group.title }}">
<selection_ordering>
  <selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>{{ group.points }}</points_per_item></selection_extension>
  </selection>
</selection_ordering>
{% for variant in group.items %}
{{ item(variant, ident ~ "_" ~ loop.index, group.title, group.points) }}
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
