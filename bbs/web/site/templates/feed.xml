<?xml version="1.0" encoding="utf-8"?>
{% import "parts.html" as parts with context %}
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>{{ about.name }}: nightly bulletins</title>
  <id>{{ feed_id }}</id>
  <link href="{{ base_url }}/bulletins"/>
  <link rel="self" href="{{ base_url }}/bulletins.atom"/>
  <author><name>{{ about.sysop }}</name></author>
  <updated>{{ updated }}</updated>
  {% for bulletin in bulletins %}
  <entry>
    <title>{{ dateline(bulletin) }}</title>
    <id>{{ entry_id(bulletin.day) }}</id>
    <link href="{{ base_url }}/bulletins/{{ bulletin.day }}"/>
    <updated>{{ published(bulletin.day) }}</updated>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
      {% for heading, runs in sections(bulletin.lines) %}
      <h2>{{ heading.text }} <small>{{ heading.figure }}</small></h2>
      {{ parts.bulletin_section(runs) }}
      {% endfor %}
    </div></content>
  </entry>
  {% endfor %}
</feed>
