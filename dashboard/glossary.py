"""Short explanations of technical terms, for the help texts and for the manual's glossary.

`python -m dashboard.glossary docs/glossary.md` writes that page.
"""

import sys
from pathlib import Path

TERMS = {
    "acceleration": "How quickly the pen gains or loses speed along its path.",
    "alignment": (
        "Matching each moment of one recording with the same part of the movement in another. The "
        "method is called dynamic time warping."
    ),
    "altitude": "The angle between the pen and the writing surface; 90° is upright.",
    "azimuth": "The compass direction in which the pen leans.",
    "blind mode": (
        "A way of working in which names and scores stay hidden until you have recorded your "
        "opinion."
    ),
    "bounds": (
        "The smallest and the greatest ratio that the tests of the method can justify. A ratio "
        "beyond them is reported as the bound, with “at least” or “at most”."
    ),
    "bundle": (
        "One ZIP file from which another expert can check a case's files and repeat its "
        "comparisons."
    ),
    "calibration": (
        "Turning a score into a likelihood ratio, by setting it against test comparisons in which "
        "the true writer was known."
    ),
    "Cllr": (
        "A measure of how well likelihood ratios perform in tests. 0 is perfect, and 1 is no "
        "better than giving no ratio."
    ),
    "comparison chart": (
        "Questioned and known writing side by side, with numbered marks at what the examiner saw."
    ),
    "consistency": (
        "Each sample is scored against the same writer's others, as if it were questioned. One "
        "far to the left may be another form, a mislabelled file or a simulation."
    ),
    "copy": (
        "A file that repeats the recording in another, even if it was moved, resized or cut. "
        "Nobody writes twice exactly alike."
    ),
    "corresponding points": (
        "Places in two samples that the alignment takes to be the same part of the movement."
    ),
    "DET curve": (
        "A plot of the two kinds of error against each other, on scales that spread out small "
        "rates."
    ),
    "disguise": (
        "A writer's deliberate change to their own writing. InkTrace cannot tell a disguised "
        "signature from a simulation."
    ),
    "enrol": "To add known writing to the gallery under its writer's name.",
    "equal error rate": (
        "The error rate when the threshold is set so that genuine samples are rejected as often "
        "as others are accepted. Lower is better."
    ),
    "feature selection": (
        "Choosing the features that tell writers apart best, from the training samples alone."
    ),
    "gallery": "The laboratory's collection of known writing, which every case can search.",
    "gaps": "Moments within a stroke at which the device recorded no points for unusually long.",
    "group": (
        "Questioned items that are alike enough that one person may have written them. It is a "
        "lead, and has no likelihood ratio."
    ),
    "in-air movement": "The path of the pen just above the surface, which leaves no ink.",
    "ink map": "Which stretches of the questioned writing raised the score, and which lowered it.",
    "item": (
        "A questioned sample in a case, or several that were pooled. Items are numbered Q1, Q2 "
        "and so on."
    ),
    "jerk": "How quickly acceleration changes. Fluent writing has little; drawing has much.",
    "known writing": "Writing whose author is not in dispute.",
    "likelihood ratio": (
        "How many times more probable the findings are under one proposition than under the "
        "other. It is not the probability that the person wrote it."
    ),
    "manifest": "A table that lists files with their writers, dates and other details.",
    "map of writers": (
        "Each dot is a writer, and neighbours write alike. The directions have no unit or "
        "meaning, and long distances are not to scale."
    ),
    "natural variation": "The range over which one person's own samples differ from each other.",
    "normalised jerk": "Jerk, corrected for the stroke's duration and length. Lower is smoother.",
    "origin": (
        "Request writing is made for the examination, and may be disguised. Collected writing "
        "comes from everyday life."
    ),
    "outlier": (
        "A known sample that is unlike the same writer's others. It is not used until you accept "
        "it, since one wrong sample can make a simulation look genuine."
    ),
    "pauses": "Moments at which the pen rests on the surface within a stroke.",
    "pooling": "Treating several files as one piece of writing by one author.",
    "population": "Other writers, who show how common a way of writing is.",
    "population writer": (
        "A writer who is enrolled only to show how common a way of writing is. A search never "
        "names them."
    ),
    "prescribed text": (
        "A word or character that every writer was asked for. Samples with the same one are also "
        "compared point by point."
    ),
    "pressure": (
        "How hard the pen presses, in the device's own levels. They are not a force, and differ "
        "between devices."
    ),
    "pressure saturation": (
        "The share of the ink at the device's highest level, where pressing harder cannot show."
    ),
    "proposition": (
        "One of two competing accounts of who made the writing, such as “she signed” and “someone "
        "imitated her”."
    ),
    "questioned writing": "Writing whose author is in dispute.",
    "ROC curve": (
        "For every threshold, the share of genuine samples accepted against the share of others "
        "wrongly accepted. Nearer the top left is better."
    ),
    "sampling rate": "How many points the device recorded each second.",
    "score": (
        "How alike the questioned and known writing are; higher is more alike. It puts the "
        "writers in order, but only the likelihood ratio says how strong the evidence is."
    ),
    "session": (
        "One sitting. People vary more between days than within one, so error rates that are "
        "measured within one session are too low."
    ),
    "SFFS": (
        "Sequential floating forward selection adds the most helpful feature, then drops any that "
        "no longer helps, and repeats."
    ),
    "SHAP values": (
        "SHAP values say how much each trait of the writing raised or lowered the score. Added to "
        "the starting value, they give the score exactly."
    ),
    "simulation": "Another person's imitation of a writer's signature.",
    "speed": "How fast the tip of the pen moves. It is never measured across a lift.",
    "speed peaks": "Bursts of speed within a stroke. Hesitant writing has many.",
    "stroke": "The ink between setting the pen down and lifting it.",
    "stroke height": (
        "The typical height of a sample's strokes. Some measurements are divided by it, so that "
        "large and small writing can be compared."
    ),
    "suitability": (
        "Whether there is enough writing, complex enough and well enough recorded, to allow a "
        "comparison."
    ),
    "turning point": (
        "A reversal of the pen's direction. Writing with more of them is harder to imitate."
    ),
    "validation": (
        "Measuring error rates on your own gallery, by treating some known samples as questioned."
    ),
}

_INTRODUCTION = """\
# Glossary

The dashboard's help texts use these same words. The [feature reference](features.md) explains each
measurement. Generated from the code by `python -m dashboard.glossary docs/glossary.md`.

| Term | Meaning |
|---|---|
"""


def explain(term: str) -> str:
    """What a term means, in a sentence or two."""
    return TERMS[term]


def glossary_page() -> str:
    """Every term in alphabetical order, as Markdown."""
    terms = sorted(TERMS, key=str.lower)
    return _INTRODUCTION + "".join(f"| {t[0].upper()}{t[1:]} | {TERMS[t]} |\n" for t in terms)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(glossary_page(), encoding="utf-8", newline="\n")
