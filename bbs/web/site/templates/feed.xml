<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:base="{{ base_url }}/">
  <title>{{ about.name }}: {{ feed.title }}</title>
  <id>{{ feed.urn }}</id>
  <link href="{{ base_url }}{{ feed.address }}"/>
  <link rel="self" href="{{ base_url }}{{ path }}"/>
  <author><name>{{ about.sysop }}</name></author>
  <updated>{{ feed.updated.isoformat() }}</updated>
  {% for entry in feed.entries %}
  <entry>
    <title>{{ entry.title }}</title>
    <id>{{ entry.urn }}</id>
    <link href="{{ base_url }}{{ entry.address }}"/>
    <updated>{{ entry.updated.isoformat() }}</updated>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{{ entry.body }}</div></content>
  </entry>
  {% endfor %}
</feed>
