// Lettering and layout for the pictures that `figures.py` draws.
#import "style.typ": *

#let lettering(body) = text(font: sans, size: 7.5pt, fill: muted, body)
#let picture(svg) = image(bytes(svg), format: "svg")
#let centred-at(x, y, body) = place(top + left, dx: x - 150pt, dy: y, box(width: 300pt, align(center, body)))

#let legend(entries) = lettering(entries
  .map(((name, colour)) => [#box(width: 12pt, height: 4.5pt, fill: rgb(colour)) #h(2pt) #name])
  .join(h(14pt)))

#let colour-key(key) = lettering(grid(
  columns: 3,
  column-gutter: 6pt,
  align: horizon,
  key.low,
  stack(dir: ltr, ..key.colours.map(colour => rect(width: 5pt, height: 5pt, fill: rgb(colour)))),
  key.high,
))

#let marked-ink(ink-picture) = box({
  picture(ink-picture.svg)
  for (index, (x, y)) in ink-picture.marks.enumerate() {
    let (x, y) = (x * 1pt, y * 1pt)
    place(top + left, dx: x - 2pt, dy: y - 2pt, circle(radius: 2pt, stroke: 0.6pt + ink))
    place(top + left, dx: x + 2.5pt, dy: y - 10pt, box(fill: ink, radius: 4pt, inset: (x: 2.6pt, y: 1.8pt), {
      text(font: sans, size: 6.5pt, fill: white, str(index + 1))
    }))
  }
})

// Samples in frames, each under its label.
#let ink-panels(figure) = {
  grid(
    columns: (1fr,) * figure.columns,
    gutter: 6pt,
    ..figure.panels.enumerate().map(((index, panel)) => grid.cell(breakable: false, inset: 5pt, stroke: hairline, fill: white, {
      block(width: 100%, below: 4pt, align(left, lettering(panel.label)))
      block(height: figure.heights.at(calc.quo(index, figure.columns)) * 1pt, align(center + horizon, marked-ink(panel)))
    })),
  )
  if figure.key != none { block(above: 7pt, colour-key(figure.key)) }
}

// Only a figure of many rows may run over a page.
#let ink-figure(drawn, caption) = {
  show figure: set block(breakable: drawn.heights.len() > 2)
  figure(ink-panels(drawn), caption: caption)
}

#let chart(plot) = {
  let (width, height, left-room) = (plot.width * 1pt, plot.height * 1pt, 40pt)
  box(width: left-room + width + 8pt, height: height + 28pt, {
    place(top + left, dx: left-room - plot.margin * 1pt, dy: -plot.margin * 1pt, picture(plot.svg))
    place(top + left, dx: left-room, rect(width: width, height: height, stroke: (left: 0.5pt + muted, bottom: 0.5pt + muted)))
    for (at, tick) in plot.x.ticks { centred-at(left-room + at * width, height + 5pt, lettering(tick)) }
    for (at, tick) in plot.y.ticks {
      place(top + left, dy: (1 - at) * height - 2.7pt, box(width: left-room - 5pt, align(right, lettering(tick))))
    }
    centred-at(left-room + width / 2, height + 18pt, lettering(plot.x.label))
    centred-at(2pt, height / 2 - 3pt, rotate(-90deg, lettering(plot.y.label)))
  })
}

// Contributions to the score, as bars on either side of zero.
#let contribution-bars(figure) = {
  set text(size: 9.5pt, number-width: "tabular")
  let zero = figure.zero * 100%
  grid(
    columns: (200pt, 1fr, 34pt),
    column-gutter: 8pt,
    inset: (y: 2.6pt),
    align: (left + horizon, left + horizon, right + horizon),
    ..figure.bars.map(bar => (
      bar.label,
      box(width: 100%, height: 7.5pt, {
        place(dx: bar.start * 100%, rect(width: bar.length * 100%, height: 100%, fill: rgb(bar.colour)))
        place(dx: zero, dy: -2.6pt, line(angle: 90deg, length: 12.7pt, stroke: 0.5pt + muted))
      }),
      bar.value,
    )).flatten(),
  )
  block(above: 7pt, legend(figure.legend))
}

// Where a ratio stands between the limits that its calibration can support.
#let ratio-gauge(gauge) = block(inset: (x: 14pt), layout(room => box(width: 100%, height: 36pt, {
  let width = room.width
  for (start, stop, colour) in gauge.spans {
    place(dx: start * width, dy: 8pt, rect(width: (stop - start) * width, height: 5pt, fill: rgb(colour)))
  }
  for (at, tick) in gauge.ticks {
    place(dx: at * width, dy: 8pt, line(angle: 90deg, length: 7pt, stroke: 0.5pt + muted))
    centred-at(at * width, 17pt, lettering(tick))
  }
  place(dx: gauge.at * width - 4.5pt, polygon(fill: ink, (0pt, 0pt), (9pt, 0pt), (4.5pt, 7.5pt)))
  place(left, dx: -14pt, dy: 29pt, lettering(gauge.low))
  place(right, dx: 14pt, dy: 29pt, lettering(gauge.high))
})))
