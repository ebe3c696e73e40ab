{# An argument of `gallery`. #}
{% macro figure(shown, heading) %}
{% set plot = lay_out(shown) %}
plot(
  {{ svg("plot", plot=plot, label="") | literal }},
  [{{ inline(shown.x_label) }}],
  [{{ inline(shown.y_label) }}],
  ({% for stroke in plot.strokes if stroke.label %}({{ svg("key", stroke=stroke) | literal }}, [{{ inline(stroke.label) }}]),{% endfor %}),
  {{ captioned(heading, shown.caption) }},
),
{% endmacro %}

{% macro captioned(heading, caption) -%}
[{% if heading %}#strong[{{ heading }}]{% if lang == "both" %}#linebreak();{% else %}#h(0.7em);{% endif %}{% endif %}#over[{{ inline(caption) }}]]
{%- endmacro %}

{% macro asked(question) %}
{{ text(question.prompt) }}
{% if question.options %}
#{set block(spacing: 0.8em); [{% for label, words in question.options.items() %}{{ option(label, words) }}{% endfor %}]}
{% endif %}
{% for rule in instructions(question) %}#text(size: 0.9em, fill: soft)[{{ message(rule) }}]{% endfor %}

{% endmacro %}
