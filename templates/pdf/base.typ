{# A value prints as Typst markup that shows it. Where Typst expects code, use the `literal` filter. #}
{{ source("pdf/style.typ") }}
{{ source("pdf/course.typ") }}
#show: sheet.with(
  {{ languages[0] | literal }},
  both: {% if lang == "both" %}true{% else %}false{% endif %},
  title: {% block title %}""{% endblock %},
  course: [{{ inline(course) }}],
  {% if logo %}logo: image(read("/logo", encoding: none), height: 0.9cm),{% endif %}
)
{% block content %}{% endblock %}
