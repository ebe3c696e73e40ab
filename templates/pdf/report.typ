{% extends "pdf/base.typ" %}
{% import "pdf/parts.typ" as parts %}

{% macro note(said, status, quiet=false) %}
{% set words = message(said) %}
{% if said.code == "comment" %}
#tinted(colours.at({{ status | literal }}))[#small-label[{{ say("report.comment") }}]{{ prose(said.params.text) }}]
{% elif words %}
#block(sticky: {% if said.blocks %}true{% else %}false{% endif %}, {% if not quiet or said.code == "line" %}tinted(colours.at({{ status | literal }})){% endif %}[{{ words }}])
{% endif %}
{% if said.hint %}#tinted(rgb("#d9a21b"))[#small-label[{{ say("report.hint") }}]{{ text(said.hint) }}]{% endif %}

{% for block in said.blocks %}
{% if block.label %}#small-label[{{ say(block.label) }}]{% endif %}
{{ formula(block.latex) if block.latex else code(block.text, "python" if block.kind == "code" else "", block.marked_row) }}
{% endfor %}
{% endmacro %}

{% block title %}{{ (plain("report.title") ~ " · " ~ result.exercise) | literal }}{% endblock %}

{% block content %}
#let (bad, open) = (rgb("#be2d2d"), rgb("#2563ab"))
#let colours = (
  passed: good, partial: rgb("#b45309"), failed: bad, error: bad, timeout: bad, missing: rgb("#667085"),
  manual: open, unchecked: open, grader_error: rgb("#7c3aad"),
)
#title-block(
  [{{ say("report.title") }} · #isolated(raw({{ (result.submission or result.exercise) | literal }}))],
  heading(apart[{{ inline(title) }}]),
)
#block(width: 100%, fill: wash, inset: 12pt, radius: 6pt)[
  #set text(font: sans)
  #set par(justify: false)
  #grid(
    columns: (auto, 1fr), column-gutter: 1.4em, align: bottom,
    text(dir: ltr)[#text(size: 24pt, weight: 700)[{{ result.score | short }}] #text(size: 13pt, fill: soft)[\/ {{ result.max_score | short }}]],
    over[{% if to_review %}{{ say("report.to_review", count=to_review) }}{% elif all_passed %}{{ say("report.all_passed") }}{% endif %}],
  )
  #grid(
    columns: ({% for question, marked, score in questions %}float({{ marked.max_score | literal }}) * 1fr,{% endfor %}), column-gutter: 2pt,
    {% for question, marked, score in questions %}
    rect(width: 100%, height: 6pt, radius: 2pt, {% if marked.status in ("missing", "manual", "unchecked") %}stroke: 0.7pt + {% else %}fill: {% endif %}colours.at({{ marked.status | literal }})),
    {% endfor %}
  )
  #set text(size: 0.85em, fill: soft)
  {% for said in closing_notes %}{{ message(said) }}{% endfor %}

]
{% for said in result.notes %}{{ note(said, "partial") }}{% endfor %}

{% for question, marked, score in questions %}
{% set detailed = marked.status != "passed" or marked.feedback %}
{% if question.section %}#block(sticky: true, above: 1.5em)[{{ text(question.section) }}]{% endif %}

#block(sticky: true, breakable: false, width: 100%, above: 1.3em, below: 0.8em, stroke: (top: 0.5pt + faint), inset: (top: 6pt), grid(
  columns: (auto, 1fr, auto, 3.4em), column-gutter: 0.7em, align: (horizon, horizon, horizon, horizon + end),
  drawing({{ mark(marked.status) | literal }}, width: 11pt),
  strong(isolated(raw({{ marked.id | literal }}))),
  text(font: sans, size: 0.82em, fill: colours.at({{ marked.status | literal }}))[{{ say("status." ~ marked.status) }}],
  text(font: sans, size: 0.9em, weight: 600, isolated[{{ score }}]),
))
{{ parts.asked(question) }}
{% if marked.answer and detailed %}
#small-label[{{ say("report.answer") }}]
{% if kinds[question.kind].is_prose %}#written[{{ prose(marked.answer) }}]{% else %}{{ code(marked.answer, "") }}{% endif %}
{% endif %}

{% for said in marked.feedback %}{{ note(said, marked.status, said.blocks and not loop.first) }}{% endfor %}
{% if marked.figure and marked.status != "passed" %}#gallery({{ parts.figure(marked.figure, "" if marked.figure.caption else say("report.figure")) }}){% endif %}
{% endfor %}

{% if fits %}
#heading(level: 2, apart[{{ say("report.figures") }}])
#gallery({% for marked in fits %}{{ parts.figure(marked.figure, "" if marked.figure.series | selectattr("label") | list else marked.id) }}{% endfor %})
{% endif %}
{% if output %}
#heading(level: 2, apart[{{ say("report.output") }}])
{{ code(output, "") }}
{% endif %}
{% endblock %}
