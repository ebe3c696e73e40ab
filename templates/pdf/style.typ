// The look of every PDF, and the functions by which texts are set. This file is not a Jinja2 template.
#let ink = rgb("#1c2430")
#let soft = rgb("#566173")
#let faint = rgb("#d5dae2")
#let wash = rgb("#f5f6f9")
#let brand = rgb("#1f4e8c")
#let good = rgb("#15803d")
#let serif = ((name: "Frank Ruhl Libre", covers: regex("\p{Hebrew}")), "Libertinus Serif")
#let sans = ("Heebo", "Libertinus Serif")

// A long run without a space gets places to break at, so that it stays on the page.
#let breakable(source) = source.replace(regex("\S{60}"), run => run.text + "\u{200b}")
#let isolated(body, hebrew: false) = [#if hebrew { "\u{2068}" } else { "\u{2066}" }#body#"\u{2069}"]
// A line that broke inside a shape such as (N, 3) would scatter its brackets.
#let unbroken(content, body) = if content.len() < 48 { box(body) } else { body }
#let value(content, hebrew) = unbroken(content, isolated(breakable(content), hebrew: hebrew))
#let code(content) = unbroken(content, isolated(raw(breakable(content))))
#let phrase(language, body) = box(text(lang: language, body))
#let version(language, body) = block(width: 100%, text(lang: language, body))
#let pair(..sides) = grid(columns: (1fr, 1fr), column-gutter: 1.8em, ..sides)
#let stacked(..sides) = sides.pos().join()

// A label in two languages: in one line, unless `apart` or `over` is applied to it.
#let phrases(..each) = [#metadata(each.pos())<phrases>]
#let arranged(arrange, body) = { show <phrases>: it => arrange(it.value); body }
#let apart = arranged.with(each => grid(columns: (1fr, 1fr), column-gutter: 1em, align: (left, right), ..each))
#let over = arranged.with(each => each.join(linebreak()))

// What is too wide for its place is shrunk, never cut.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  align(center, if width > room.width { scale(room.width / width * 100%, reflow: true, box(width: width, body)) } else { body })
})
#let formula(body, tall: false) = context {
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds") if tall
  if text.lang == "he" { box(text(dir: ltr, body)) } else { body }
}
#let displayed(body) = block(width: 100%, above: 0.95em, below: 0.95em, fitted(text(dir: ltr, body)))
#let words(content, style, hebrew) = box(text(
  font: if style == "code" { "DejaVu Sans Mono" } else { serif },
  weight: if style == "b" { "bold" } else { "regular" },
  style: if style == "i" { "italic" } else { "normal" },
  dir: if hebrew { rtl } else { ltr },
  top-edge: "bounds",
  bottom-edge: "bounds",
  content,
))

#let listing(source, language, marked: 0) = block(
  width: 100%, fill: wash, inset: (x: 8pt, y: 7pt), radius: 3pt, above: 0.7em, breakable: source.split("\n").len() > 14,
  {
    set text(dir: ltr, lang: "en")
    set par(justify: false)
    show raw.line: it => if it.number == marked { box(width: 100%, fill: rgb("#ffe9a8"), outset: (x: 3pt, y: 2.5pt), it) } else { it }
    align(left, raw(breakable(source), lang: if language in ("python", "py", "pycon") { "python" }, block: true))
  },
)
#let rule = line(length: 100%, stroke: 0.5pt + faint)
#let barred(colour, body, ..rest) = context {
  let side = if text.lang == "he" { "right" } else { "left" }
  block(width: 100%, stroke: ((side): 1.6pt + colour), inset: (x: 9pt, y: 5pt), ..rest, body)
}
#let tinted(colour, body) = barred(colour, fill: colour.lighten(94%), inset: 8pt, body)
#let quoted = barred.with(faint)
#let subheading(body) = block(above: 1.4em, below: 0.8em, sticky: true, {
  set par(justify: false)
  text(font: sans, weight: 600, size: 1.05em, fill: brand, body)
})
#let small-label(body, fill: soft) = block(sticky: true, below: 0.7em, text(font: sans, size: 0.8em, weight: 600, fill: fill, body))
#let ruled(columns, ..cells) = layout(room => align(center, block(
  stroke: (y: 0.8pt + ink),
  breakable: cells.pos().len() > 12 * columns,
  {
    set par(justify: false)
    table(columns: columns, align: center + horizon, inset: (x: 7pt, y: 5pt), stroke: (_, y) => if y > 0 { (top: 0.4pt + faint) },
      table.header(..cells.pos().slice(0, columns)), ..cells.pos().slice(columns))
  },
)))
#let labelled(..cells) = grid(columns: (auto, 1fr), column-gutter: 0.9em, row-gutter: 0.8em, ..cells)
#let caption(body) = align(center, {
  set par(justify: false)
  set text(size: 0.88em)
  body
})
#let drawing(svg, ..size) = image(bytes(svg), format: "svg", ..size)
#let plot(svg, x-label, y-label, keys, below) = block(breakable: false, width: 100%, align(center, {
  set text(size: 0.92em)
  set block(spacing: 0.55em)
  set par(spacing: 0.55em, justify: false)
  layout(room => block(width: calc.min(room.width, 8.6cm), {
    pad(left: 5%, align(left, y-label))
    drawing(svg, width: 100%)
    pad(left: 5%, x-label)
  }))
  if keys != () {
    block(above: 0.9em, keys.map(((key, label)) => box[#box(drawing(key, height: 0.7em)) #label]).join(h(1.2em)))
  }
  block(above: 1em, caption(below))
}))
#let gallery(..figures) = for row in figures.pos().chunks(2) {
  block(above: 1.3em, below: 1.3em, grid(columns: (1fr,) * row.len(), column-gutter: 1.2em, ..row))
}

#let title-block(kicker, title) = block(sticky: true, width: 100%, below: 1.3em, stroke: (bottom: 1pt + ink), inset: (bottom: 10pt), {
  block(below: 1em, text(font: sans, size: 0.88em, fill: soft, kicker))
  title
})

#let sheet(language, both: false, title: "", course: [], logo: none, body) = {
  set document(title: title, date: none)
  set text(font: serif, size: if both { 10pt } else { 11pt }, lang: language, fill: ink)
  set par(justify: true, leading: 0.72em, spacing: 1.05em)
  set list(indent: 0.4em, spacing: 0.75em)
  set enum(indent: 0.4em, spacing: 0.75em)
  set page(
    paper: "a4",
    margin: (x: if both { 1.7cm } else { 2.4cm }, top: 2.6cm, bottom: 2.2cm),
    header: text(font: sans, size: 8.5pt, fill: soft, grid(columns: (1fr, auto), align: horizon, course, logo)),
    footer: context align(center, text(size: 9pt, fill: soft, counter(page).display())),
  )
  show <phrases>: it => it.value.join[ · ]
  show raw: set text(font: ("DejaVu Sans Mono", "Heebo"))
  show raw.where(block: true): set text(size: 8.3pt)
  show math.equation: set text(font: "New Computer Modern Math")
  set math.mat(column-gap: 0.85em, row-gap: 0.3em)
  show link: set text(fill: brand)
  show heading: set par(justify: false)
  show heading: set text(font: sans, hyphenate: false)
  show heading.where(level: 1): set text(size: if both { 15pt } else { 19pt })
  show heading.where(level: 2): set text(size: 12.5pt, fill: brand)
  show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)
  body
}

// A person's own prose, in which a long word may break.
#let written(prose) = quoted({
  show regex("\S{60}"): run => run + "\u{200b}"
  prose
})

// A heading whose bookmark is the plain `name`.
#let titled(level, name, body) = {
  show heading: it => block(sticky: true, apart(body))
  heading(level: level, name)
}
