{% extends "pdf/base.typ" %}
{% import "pdf/parts.typ" as parts %}
{% set several = exercises | length > 1 %}
{% set kind = "handout.solutions" if solutions else "handout.sheet" %}

{% macro figures(shown, count) %}
#gallery({% for each in shown %}{% set count.figures = count.figures + 1 %}{{ parts.figure(each, say("handout.figure", number=count.figures)) }}{% endfor %})
{% endmacro %}

{% macro question_heading(plan, question) %}
#block(sticky: true, breakable: false, width: 100%, above: 1.5em, below: 0.75em, stroke: (bottom: 0.5pt + faint), inset: (bottom: 4pt), grid(
  columns: (auto, 1fr, auto), column-gutter: 0.6em, align: horizon,
  circle(radius: 7pt, fill: brand, inset: 0pt, align(center + horizon, text(font: sans, size: 8pt, weight: 600, fill: white)[{{ plan.questions.index(question) + 1 }}])),
  text(size: 1.08em, strong(isolated(raw({{ (question.signature or question.id) | literal }})))),
  text(font: sans, size: 0.8em, fill: soft)[{{ say("report.bonus_points" if question.bonus else "report.points", count=question.points) }}],
))
{% endmacro %}

{% macro rubric(question) %}
{% if question.rubric %}
#small-label(fill: good)[{{ say("handout.rubric") }}]
#labelled({% for criterion in question.rubric %}strong[{{ criterion.points | short }}], [{{ text(criterion.text) }}],{% endfor %})
{% endif %}
{% endmacro %}

{% block title %}{{ (plain(kind) if several else plain(exercises[0].plan.title)) | literal }}{% endblock %}

{% block content %}
{% set count = namespace(figures=0) %}
{% if several %}
#v(2cm)
#title-block([], text(font: sans, size: 26pt, weight: 700, apart[{{ say(kind) }}]))
#heading(level: 2, outlined: false, apart[{{ say("handout.contents") }}])
#context {
  set par(justify: false)
  let entry(name, title, points) = (
    isolated(raw(name)),
    link(label(name), text(fill: ink, over(title))),
    text(size: 0.85em, fill: soft, over(points)),
    str(locate(label(name)).page()),
  )
  table(
    columns: (auto, 1fr, auto, auto), inset: (x: 5pt, y: 7pt), stroke: (x: none, top: none, bottom: 0.4pt + faint),
    {% for exercise in exercises %}
    ..entry({{ exercise.plan.exercise | literal }}, [{{ inline(exercise.plan.title) }}], [{{ say("report.points", count=exercise.plan.max_score) }}]),
    {% endfor %}
  )
}
{% endif %}

{% for exercise in exercises %}
{% set plan = exercise.plan %}
#pagebreak(weak: true)
#title-block(
  [#isolated(raw({{ plan.exercise | literal }})) #h(1em) {{ say("report.points", count=plan.max_score) }}{% if solutions %} #h(1fr) #text(fill: good, weight: 600)[{{ say(kind) }}]{% endif %}],
  [#titled(1, {{ plain(plan.title) | literal }})[{{ inline(plan.title) }}]#metadata(none)#label({{ plan.exercise | literal }})],
)
{% if exercise.whose %}#tinted(brand)[{{ message(exercise.whose) }}]{% endif %}

{% if plan.theory %}
#block(width: 100%, fill: rgb("#f3f6fb"), inset: 11pt, radius: 4pt)[
#titled(2, {{ plain("handout.theory") | literal }})[{{ say("handout.theory") }}]
{{ text(plan.theory) }}
]
{% endif %}
{% if plan.statement %}
#titled(2, {{ plain("handout.statement") | literal }})[{{ say("handout.statement") }}]
{{ text(plan.statement) }}
{% endif %}

{% for table in exercise.tables %}
{% set cut = table.shown < table.samples %}
#block(breakable: false, width: 100%, above: 1.3em, below: 1.3em)[
#fitted(text(dir: ltr, block(stroke: (y: 0.8pt + ink), table(
  columns: int({{ (1 + table.shown + cut) | literal }}), inset: (x: 7pt, y: 4.5pt),
  align: (x, _) => horizon + if x == 0 { left } else { right },
  stroke: (x, y) => (top: if y > 0 { 0.4pt + faint }, left: if x == 1 { 0.4pt + faint }),
  {% for label, cells in table.rows %}
  raw({{ label | literal }}), {% for cell in cells %}[{{ cell }}], {% endfor %}{% if cut %}[…],{% endif %}

  {% endfor %}
))))
#caption{{ parts.captioned(say("handout.dataset", name=table.name), table.caption) }}
]
{% endfor %}
{{ figures(plan.figures, count) }}

{% if not plan.homework %}
#titled(2, {{ plain("report.questions") | literal }})[{{ say("report.questions") }}]
{% endif %}
#block(sticky: true, text(size: 0.9em, fill: soft)[#set par(justify: false);{{ message(how_to_start(plan)) }}{% for rule in ground_rules(plan) %}{{ message(rule) }}{% endfor %}])
{% if solutions and plan.setup %}{{ code(plan.setup) }}{% endif %}

{% for passage in exercise.passages %}
{% for question in passage.questions %}{{ question_heading(plan, question) }}{% endfor %}
{% if passage.module %}#small-label(isolated(raw({{ passage.module | literal }}))){% endif %}

{% set body = markdown_of(passage.source) if passage.is_prose else code(passage.source) %}
{% if solutions and passage.questions %}
#barred(good.lighten(55%), above: 0.6em)[
{{ body }}
{% for question in passage.questions %}{{ rubric(question) }}{% endfor %}
]
{% else %}
{% if passage.is_prose %}#v(1.2em, weak: true){% endif %}

{{ body }}
{% endif %}

{% endfor %}
{% for question in plan.questions if not question.blank %}
{% if question.section %}#block(sticky: true, above: 1.7em)[{{ text(question.section) }}]{% endif %}

{{ question_heading(plan, question) }}
{{ parts.asked(question) }}

{% if question.example %}#small-label[{{ say("handout.example") }}]{{ code(question.example) }}{% endif %}

{{ figures(question.figures, count) }}
{% if solutions %}
#small-label(fill: good)[{{ say("handout.solution") }}]
#barred(good.lighten(55%), above: 0.6em)[
{{ text(question.solution) }}
{{ figures(question.solution_figures, count) }}
{% if exercise.reference[question.id] %}{{ code(exercise.reference[question.id]) }}{% endif %}

{{ rubric(question) }}
]
{% endif %}
{% endfor %}
{% endfor %}
{% endblock %}
