// The look of the report: its fonts, colours and page.

#let serif = ("Libertinus Serif", "Noto Sans CJK JP")
// The sans font sets dashes, quotes and signs at full width, so those come from the serif.
#let sans = ((name: "Libertinus Serif", covers: regex("[‘’“”−×…·—±°]")), "Noto Sans CJK JP", "Libertinus Serif")
#let mono = ("DejaVu Sans Mono", ..serif)

#let ink = rgb("#1B2430")
#let accent = rgb("#173A5E")
#let muted = rgb("#5B6673")
#let hairline = 0.4pt + rgb("#C5CCD4")
#let wash = rgb("#F2F5F8")
#let warning = rgb("#9A4A00")
#let text-width = 470pt

// Whatever a person typed. A very long word may break anywhere, so it never leaves the page.
// A show rule for each cell of a long report would take hundreds of megabytes, so few get one.
#let long-word = regex("[\p{Latin}\p{Cyrillic}\p{Greek}!-~]{32,}")
#let typed(value) = if value.split().all(word => word.len() < 32) { value } else {
  show long-word: it => it.text.clusters().chunks(4).map(part => box(part.join())).join()
  value
}

#let label-text(body, fill: muted) = text(font: sans, size: 7pt, tracking: 0.06em, fill: fill, upper(body))
#let small(body) = text(size: 9pt, fill: muted, body)
#let digest(value) = text(font: mono, size: 6.7pt, value)

#let running-line(left-side, right-side) = text(
  size: 8.5pt,
  fill: muted,
  grid(columns: (1fr, auto), column-gutter: 12pt, left-side, right-side),
)

#let report-style(report, body) = {
  set document(title: report.title, author: report.laboratory)
  set text(font: serif, size: 10.5pt, fill: ink, lang: "en", region: "GB")
  set par(leading: 0.58em, spacing: 0.9em)
  set list(indent: 2pt, body-indent: 7pt, spacing: 0.66em, marker: text(fill: accent)[•])
  set block(spacing: 10pt)
  set page(
    paper: if report.paper == "A4" { "a4" } else { "us-letter" },
    margin: (x: (if report.paper == "A4" { 210mm } else { 8.5in } - text-width) / 2, top: 62pt, bottom: 60pt),
    header: context running-line(
      if here().page() > 1 { typed(report.running_title) },
      label-text(report.marks.join("   ·   "), fill: warning),
    ),
    footer: context {
      block(below: 5pt, line(length: 100%, stroke: hairline))
      running-line(report.identifier, counter(page).display((n, m) => [Page #n of #m], both: true))
    },
    foreground: if report.draft {
      rotate(-40deg, text(font: sans, size: 120pt, tracking: 0.1em, fill: rgb(0, 0, 0, 4%))[DRAFT])
    },
  )
  set heading(numbering: "1.1", supplement: [section])
  show heading: it => block(sticky: true, grid(columns: (auto, 1fr), column-gutter: 10pt, counter(heading).display(it.numbering), it.body))
  show heading.where(level: 3): set heading(numbering: none, outlined: false)
  show title: set text(size: 20pt, weight: "regular", fill: accent)
  show heading: set text(fill: accent, weight: "semibold")
  show heading.where(level: 1): set text(size: 14pt)
  show heading.where(level: 1): set block(above: 20pt, below: 10pt)
  show heading.where(level: 2): set text(size: 11.5pt)
  show heading.where(level: 2): set block(above: 15pt, below: 8pt)
  show heading.where(level: 3): it => block(above: 14pt, below: 7pt, sticky: true, label-text(it.body, fill: accent))
  set figure(gap: 5pt)
  show figure: set block(spacing: 10pt)
  show figure.caption: it => align(left, small[
    #text(weight: "semibold", fill: ink)[Figure #context it.counter.display().] #it.body
  ])
  body
}
