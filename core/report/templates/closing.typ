// The examiner's own words, the method and the record.
#import "style.typ": *

#let examiner(opinion) = [
  = The examiner's observations and opinion <examiner>
  #block(sticky: true)[This section holds the examiner's own words. The software has no part in them, and derives no opinion from a ratio.]
  #examiner-panel[
    #set block(above: 0pt)
    === Observations
    #if opinion.observations == "" [None recorded.] else { typed(opinion.observations) }
    === Opinion
    #if opinion.level != "" [*#opinion.level*, on the nine-level scale of SWGDOC. #opinion.meaning]

    #if opinion.level == "" and opinion.text == "" [None recorded.] else { typed(opinion.text) }
  ]
  #facts(opinion.facts)
]

#let method(report) = [
  = Method and limitations
  == Method
  The software compares recordings of the pen's movement, not pictures of ink.
  #if "signature" in report.kinds [
    A *signature* is aligned in time with each known signature, by dynamic time warping. Differences in speed, direction, pressure and other traits are measured along that alignment and set against how much the known signatures differ among themselves. The score is a weighted sum of those differences and of measurements of the whole signature.
  ]
  #if "text" in report.kinds [
    *Text* is described by how often small movements and shapes occur in it, whatever it says. That description is compared with the writer's known writing, and set against the other writers in the laboratory's gallery.
  ]

  A score becomes a *likelihood ratio* by calibration on comparisons whose truth was known. The ratio says how many times as likely such a score is under the first proposition as under the second. A ratio of 1 favours neither. It is cut back to the bounds that the calibration can support, and printed to two figures, rounded towards 1.

  #for scale in report.scales { block(breakable: false, listing((150pt, 1fr), ("Ratio, or its reciprocal", "In words"), scale)) }

  == Limitations
  - A ratio is not the probability that anyone wrote the item. That depends also on the rest of the case.
  - Each ratio holds for its own pair of propositions. An imitator and an unrelated writer are different alternatives, and give very different ratios.
  - Every ratio assumes undisguised writing. Disguise, illness, posture and the passing of years all cause differences.
  - Somebody always comes first in a search, even when the writer is not in the gallery. An imitated signature usually ranks its victim first.
  - The known writing is taken to be by the person it is filed under. The software cannot tell whether a recording belongs to the document it came with.
  - Pressure is recorded in each device's own levels, which are not a force and do not carry over between devices.
  - Error rates measured within one sitting are better than those met in casework, and a small reference population cannot support a large ratio.
  - Compliance with any forensic standard is not claimed for the software.
]

#let record(report) = block(breakable: report.runs.len() > 4, above: 24pt)[
  = Record
  #if report.runs.len() > 0 [
    #block(sticky: true)[Every search and comparison run in this case is listed, including any that a later run superseded.]
    #listing(
      (auto, auto, 1fr, auto, auto, auto),
      ("Result", "Time, UTC", "What was run", "Outcome", "Score", "Ratio"),
      report.runs,
      align: (left, left, left, left, right, right),
      size: 9pt,
    )
  ]
  #facts((..report.record, ("Head of its chain", digest(report.log-head))))
  #block(breakable: false)[
    #small[Each entry of the audit log holds a fingerprint of the one before. A log that contains the head above has not been changed up to that entry since this report was made. The chain does not show that what was entered was true, or what was done outside this workspace.]
    #v(8pt)
    #grid(
      columns: (1fr, auto, 1fr),
      column-gutter: 10pt,
      align: horizon,
      line(length: 100%, stroke: hairline), text(fill: accent)[End of report], line(length: 100%, stroke: hairline),
    )
  ]
]
