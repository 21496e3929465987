#import "style.typ": *
#import "charts.typ": ink-figure

#let material(report) = [
  = Material examined
  Each sample is a recording of a pen's movement. Its SHA-256 is a fingerprint of the file as received, which any change to the file would alter.

  #for item in report.questioned [
    == #item.title
    #if item.note != "" { item.note }
    #for part in item.parts {
      ink-figure(part.figure, part.caption)
      facts((("File", part.file), ("SHA-256", digest(part.sha256)), ..part.facts))
    }
  ]
  #for known in report.known [
    == #typed(known.title)
    #ink-figure(known.figure, known.caption)
    #facts(known.facts)
    #listing(
      (auto, 1fr, auto),
      ("Item", "File", "SHA-256"),
      known.files.map(((label, name, sha256)) => (label, text(size: 8.5pt, name), digest(sha256))),
    )
  ]
]
