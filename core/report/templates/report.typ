// Lays out a `Document` of `blocks.py`. It arrives as JSON, so no text is ever read as markup.
#import "style.typ": *

#let input(name) = json(bytes(sys.inputs.at(name)))
#let report = input("report")
#show: report-style.with(report)

#let letterhead(logo) = if report.laboratory != "" or logo.len() > 0 {
  grid(
    columns: (1fr, auto),
    column-gutter: 16pt,
    align: (left + horizon, right + horizon),
    {
      text(size: 13pt, weight: "semibold", fill: accent, typed(report.laboratory))
      if report.address != "" { block(above: 6pt, small(typed(report.address))) }
    },
    if logo.len() > 0 {
      let logo = image.with(bytes(logo), format: "png", alt: "The laboratory's logo")
      context if measure(logo(height: 36pt)).width > 140pt { logo(width: 140pt) } else { logo(height: 36pt) }
    },
  )
  v(8pt)
}

#let particulars = grid(
  columns: (1fr,) * 3,
  inset: (_, y) => (top: 8pt, bottom: if y == 1 { 9pt } else { 1pt }, right: 10pt),
  stroke: (_, y) => if y == 0 { (top: 0.9pt + accent) } else { (bottom: hairline) },
  ..report.particulars.map(((name, value)) => stack(spacing: 4.5pt, label-text(name), typed(value))),
)

#let paragraph(it, sticky) = {
  let words = if it.lead != "" { strong(typed(it.lead)) + " " } + typed(it.text)
  let plain = block.with(width: 100%, sticky: sticky, spacing: 9.5pt)
  if it.style == "examiner" { plain(stroke: 0.8pt + accent, inset: 8pt, radius: 2pt, words) }
  else if it.style == "software" { plain(fill: wash, inset: 8pt, radius: 2pt, spacing: 5pt, breakable: false, words) }
  else if it.style == "note" { plain(small(words)) }
  else if it.style == "warning" { plain(text(fill: warning, words)) }
  else { plain(words) }
}

#let facts(rows) = {
  set text(size: 9.5pt)
  table(
    columns: (96pt, 1fr),
    inset: (left: 0pt, right: 6pt, y: 3.6pt),
    stroke: (_, y) => (top: if y > 0 { hairline }),
    ..rows.filter(((_, value)) => value != "").map(((name, value)) => (text(fill: muted, name), typed(value))).flatten(),
  )
}

#let listing(it) = {
  set text(size: if it.rows.len() > 20 or it.columns.last().style == "digest" { 8.5pt } else { 9.5pt }, number-width: "tabular")
  let cell((column, value)) = if column.style == "digest" { digest(value) } else { typed(value) }
  block(breakable: it.rows.len() > 5, table(
    columns: it.columns.map(column => column.width * 1fr),
    align: it.columns.map(column => if column.style == "number" { right } else { left }),
    inset: (x, _) => (left: if x > 0 { 9pt } else { 0pt }, right: 0pt, y: 0.38em),
    stroke: (_, y) => (bottom: if y == 0 { 0.7pt + accent } else { hairline }),
    table.header(..it.columns.map(column => label-text(column.title))),
    ..it.rows.map(row => it.columns.zip(row).map(pair => table.cell(breakable: false, cell(pair)))).flatten(),
  ))
}

#let picture(it) = {
  let drawn = image(bytes(it.svg), format: "svg", width: it.width * 1mm, height: it.height * 1mm)
  if it.caption == "" { block(spacing: 5pt, width: 100%, align(center, drawn)) } else { figure(drawn, caption: typed(it.caption)) }
}

#let signing(people) = block(breakable: false, above: 36pt, grid(
  columns: (1fr, 1fr),
  column-gutter: 24pt,
  ..people.map(((role, name)) => block(width: 100%, stroke: (top: 0.6pt + ink), inset: (top: 5pt), {
    small[Signature and date]
    linebreak()
    [#role: #typed(name)]
  })),
))

#let lay-out(blocks) = for (index, it) in blocks.enumerate() {
  let next = blocks.at(index + 1, default: (type: none))
  if it.type == "Heading" { heading(level: it.level, typed(it.text)) }
  else if it.type == "Paragraph" { paragraph(it, next.type in ("Listing", "Bullets", "Facts", "Figure", "Signing")) }
  else if it.type == "Bullets" { if it.lines.len() > 0 { text(size: 10pt, list(..it.lines.map(typed))) } }
  else if it.type == "Facts" { block(sticky: next.at("style", default: none) == "software", facts(it.rows)) }
  else if it.type == "Listing" { listing(it) }
  else if it.type == "Figure" { picture(it) }
  else if it.type == "Signing" { signing(it.people) }
  else { pagebreak(weak: true) }
}

#letterhead(input("logo"))
#block(below: 11pt, title(report.title))
#particulars
#if input("missing").len() > 0 {
  text(fill: warning)[
    No font on the computer that made this report could print some characters. They appear as
    their Unicode numbers: #input("missing").join(" ").
  ]
}
#lay-out(report.main)

#pagebreak(weak: true)
#counter(heading).update(0)
#show heading.where(level: 1).or(heading.where(level: 2)): set heading(numbering: (..parts) => "A" + numbering("1.1", ..parts))
#text(size: 20pt, fill: accent, report.annex_title)
#lay-out(report.annex)
#grid(
  columns: (1fr, auto, 1fr),
  column-gutter: 10pt,
  align: horizon,
  line(length: 100%, stroke: hairline), text(fill: accent, report.ending), line(length: 100%, stroke: hairline),
)
