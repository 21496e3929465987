// One result in full.
#import "style.typ": *
#import "charts.typ": *

#let ratio(found) = software-panel({
  grid(
    columns: (86pt, 1fr),
    column-gutter: 10pt,
    align: horizon,
    text(size: 19pt, fill: accent, found.value),
    stack(spacing: 6pt, label-text(found.title), typed(found.weight)),
  )
  block(above: 7pt, facts(found.facts))
})

#let measurements(rows) = {
  let half = calc.ceil(rows.len() / 2)
  let column(rows) = listing(
    (1fr, auto, auto),
    ("Measurement", "Item", "Known"),
    rows.map(((name, value, range, outside)) => (
      name,
      if outside == "" { value } else { strong(if outside == "above" [↑ #value] else [↓ #value]) },
      range,
    )),
    align: (left, right, right),
    size: 8.5pt,
  )
  block(breakable: false, grid(columns: (1fr, 1fr), column-gutter: 16pt, column(rows.slice(0, half)), column(rows.slice(half))))
}

#let comparison(section) = [
  = #typed(section.title)
  #facts(section.facts)

  #if section.ranking.len() > 0 { block(breakable: false, above: 17pt)[
    == Ranking
    Writers who are not involved appear under codes, to which the laboratory holds the key.
    #listing((auto, 1fr, auto), ("Rank", "Writer", "Score"), section.ranking, align: (left, left, right))
  ] }

  #if section.ratios.len() > 0 [
    == Likelihood #if section.ratios.len() == 1 [ratio] else [ratios]
    #section.ratios.map(ratio).join()
  ]

  #if section.ink != none [
    == The writing and its movement
    #ink-figure(section.ink.figure, section.ink.caption)
  ]
  #if section.profiles != none {
    let drawn = section.profiles
    figure(stack(spacing: 9pt, ..drawn.charts.map(chart), legend(drawn.legend)), caption: drawn.caption)
  }

  #if section.explanation != none [
    #let why = section.explanation
    == What drove the score
    #bullets(why.points)
    #figure(contribution-bars(why.bars), caption: why.caption, kind: image)
    #if why.map != none { ink-figure(why.map, why.map-caption) }
  ]

  #if section.measurements.len() > 0 [
    == Measurements
    #block(sticky: true)[The item beside the range of the known samples. An arrow marks a value outside that range. Genuine writing has some too, and more where the known samples are few.]
    #measurements(section.measurements)
  ]

  #if section.errors.len() > 0 [
    == Error rates
    #block(sticky: true)[In tests where the truth was known, this is how often a comparison scored at least as high as this one. Rates on other writers and devices may differ.]
    #for errors in section.errors {
      figure(
        grid(columns: (auto, 1fr), column-gutter: 14pt, align: left + top, chart(errors.chart), facts(errors.facts, names: 1.2fr)),
        caption: errors.caption,
        kind: image,
      )
    }
  ]
]
