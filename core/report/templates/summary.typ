// The first page, for a reader who may read no other.
#import "style.typ": *
#import "charts.typ": ink-panels, ratio-gauge

#let letterhead(report, logo) = if report.laboratory != "" or logo.len() > 0 {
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
  v(12pt)
}

#let finding(found) = software-panel({
  block(below: 7pt, label-text(found.label))
  block(below: 7pt, text(size: if found.ink == none { 11.5pt } else { 13pt }, weight: "semibold", typed(found.headline)))
  typed(found.sentence)
  if found.gauge != none { ratio-gauge(found.gauge) }
  if found.ink != none { block(above: 12pt, ink-panels(found.ink)) }
})

#let opinion(given) = examiner-panel(if given.level == "" and given.text == "" [
  The examiner has recorded no opinion. The software's finding is not one.
] else {
  if given.level != "" [*#given.level.* #given.meaning]
  if given.text.len() > 420 [ The reasons are in @examiner.] else if given.text != "" { parbreak(); typed(given.text) }
})

#let first-page(report, logo, missing) = {
  letterhead(report, logo)
  block(below: 11pt, title(report.title))
  grid(
    columns: (1fr,) * 3,
    inset: (_, y) => (top: 9pt, bottom: if y == 1 { 10pt } else { 1pt }, right: 10pt),
    stroke: (_, y) => if y == 0 { (top: 0.9pt + accent) } else { (bottom: hairline) },
    ..report.particulars.map(((name, value)) => stack(spacing: 4.5pt, label-text(name), typed(value))),
  )
  if report.correction != "" { text(fill: warning, typed(report.correction)) }

  [=== Question]
  typed(report.question)
  block(above: 8pt, grid(
    columns: (auto, 1fr),
    column-gutter: 10pt,
    row-gutter: 6.5pt,
    text(fill: muted)[First proposition], typed(report.propositions.at(0)),
    text(fill: muted)[Second proposition], typed(report.propositions.at(1)),
  ))

  [=== What the software found]
  for found in report.findings { block(spacing: 5pt, finding(found)) }
  if report.unexamined != "" [Not compared with any other writing: #report.unexamined.]

  [=== The examiner's opinion]
  opinion(report.opinion)

  if report.limits.len() + missing.len() > 0 [
    === Main limits
    #set text(size: 10pt)
    #bullets(report.limits + if missing.len() > 0 {(
      "No font on the computer that made this report could print some characters. "
        + "They appear as their Unicode numbers: " + missing.join(" ") + ".",
    )})
  ]
}
