"""Mark once, see it everywhere: carrying a detail or a mark from one sample to the others."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from core.evidence.ranges import copies_of
from core.evidence.signature.model import shipped_model
from core.features.quantities import inked_lengths
from core.ink.details import Kind, Writing
from core.ink.gallery import References
from core.ink.sample import Integers, Sample
from core.matching.signature.cleaning import clean
from core.matching.signature.correspondence import correspondence
from core.matching.signature.counterpart import common_part
from core.matching.word_search import PenPath, find, unlikeness
from core.records import Cell, Mark

MOST_RANKED = 40
SLIVER = 0.04
"""As a share of the line within a detail."""

Samples = Mapping[int, Sample]
"""By id."""


def same_stretch(detail: Cell, others: Sequence[Cell], samples: Samples) -> list[Cell]:
    """The other signatures, each cut to the stretch that the alignment matches with the detail.

    Scans, and signatures that have no such stretch, are left out.
    """
    assert detail.sample is not None and detail.stretch
    start, stop = detail.stretch
    cut = []
    for other in others:
        if other.sample is not None:
            mine, theirs = _matched(samples[detail.sample], samples[other.sample])
            matched = theirs[(mine >= start) & (mine < stop)]
            if len(set(matched)) > 1:
                cut.append(_cut(other, samples, int(matched.min()), int(matched.max()) + 1))
    return cut


def _matched(first: Sample, second: Sample) -> tuple[Integers, Integers]:
    """Matching points of two signatures. Where one is cut short, only of their common part."""
    one, other = clean(first), clean(second)
    aligned = one.can_be_aligned and other.can_be_aligned
    common = common_part(shipped_model().identity, one, [other]) if aligned else None
    if common is None:
        return correspondence(first, second)
    a, b = (
        slice(side.points[0], side.points[-1] + 1) for side in (common.questioned, *common.known)
    )
    mine, theirs = correspondence(_within(first, a), _within(second, b))
    return mine + a.start, theirs + b.start


def same_word(detail: Cell, others: Sequence[Cell], samples: Samples, most: int) -> list[Cell]:
    """The stretches of the other texts that look most like the detail, closest first."""
    assert detail.sample is not None and detail.stretch
    texts = [other for other in others if other.sample is not None]
    paths = [PenPath.of(samples[text.sample or 0]) for text in texts]
    found = find(PenPath.of(samples[detail.sample]), *detail.stretch, paths, most + 1)
    cells = [_cut(texts[each.sample], samples, each.start, each.stop) for each in found]
    return [cell for cell in cells if not _overlap(cell, detail)][:most]


def _cut(cell: Cell, samples: Samples, start: int, stop: int) -> Cell:
    """An end that lies a sliver of line from a lift is moved to it, where an examiner would cut."""
    sample = samples[cell.sample or 0]
    along = np.append(0, inked_lengths(sample).cumsum())
    sliver = SLIVER * (along[stop - 1] - along[start])
    starts, stops = sample.stroke_bounds()

    def moved(point: int, to: Integers) -> int:
        near = to[abs(along[to] - along[point]) < sliver]
        return int(near[abs(near - point).argmin()]) if len(near) else point

    return replace(cell, stretch=(moved(start, starts), moved(stop - 1, stops - 1) + 1))


def _overlap(a: Cell, b: Cell) -> bool:
    assert a.stretch and b.stretch
    return a.sample == b.sample and a.stretch[0] < b.stretch[1] and b.stretch[0] < a.stretch[1]


def by_likeness(questioned: Sample, samples: Samples) -> list[int]:
    """The ids, from the sample whose line is most like the questioned one's. It is no score."""
    path = PenPath.of(questioned)
    return sorted(samples, key=lambda key: unlikeness(path, PenPath.of(samples[key])))


def most_alike(questioned: Writing, kind: Kind, known: References, closest: int | None) -> int:
    """The id of the known sample to set beside a questioned one.

    For a signature that is the `closest` by its score. For text it is the one with the most
    nearly the same words, since a reader compares like with like.
    """
    if kind == "signature":
        return closest if closest is not None and closest in known else next(iter(known))
    same = copies_of(questioned, kind, known) or known
    samples = {key: writing.sample for key, writing in islice(same.items(), MOST_RANKED)}
    return by_likeness(questioned.sample, samples)[0]


def same_mark(mark: Mark, source: Cell, target: Cell, samples: Samples) -> Mark | None:
    """The mark at the matching place of another recording, or None where nothing matches.

    An arrow follows its tip and a circle its centre. Each point of a length or an angle follows
    the ink nearest to it.
    """
    if source.sample is None or target.sample is None:
        return None
    first, second = (
        _within(samples[cell.sample or 0], slice(*cell.stretch or (None,)))
        for cell in (source, target)
    )
    mine, theirs = correspondence(first, second) if source.stretch else _matched(first, second)
    if not len(mine):
        return None
    here, there = _places(first, mine), _places(second, theirs)
    growth = float(np.std(there) / np.std(here)) if np.std(here) else 1.0
    points, anchors = (
        np.array([complex(*p) for p in some]) for some in (mark.points, mark.anchors)
    )
    nearest = abs(anchors[:, None] - here).argmin(axis=1)
    moved = there[nearest] + (points - here[nearest]) * growth
    return Mark(target.id, mark.shape, tuple((p.real, p.imag) for p in moved.tolist()))


def _within(sample: Sample, points: slice) -> Sample:
    keep = np.zeros(len(sample), bool)
    keep[points] = True
    return sample.subset(keep)


def _places(sample: Sample, points: Integers) -> np.ndarray:
    return sample.x[points] + 1j * sample.y[points]
