import itertools
from dataclasses import replace

import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from core.errors import InputError
from core.ink.sample import Sample
from core.matching import word_search
from core.matching.word_search import PenPath, find

WRITER = SyntheticWriter(2)


def line(text, seed):
    """The words written one by one, and where each lies among the points."""
    words = [WRITER.text(word, 20 * seed + n).ink() for n, word in enumerate(text.split())]
    lefts = np.cumsum([0, *(np.ptp(word.x) + 4 for word in words)])
    strokes = np.cumsum([0, *(word.stroke_count for word in words)])
    edges = np.cumsum([0, *map(len, words)]).tolist()
    sample = Sample(
        x=np.concatenate([w.x - w.x.min() + left for w, left in zip(words, lefts, strict=False)]),
        y=np.concatenate([word.y for word in words]),
        stroke=np.concatenate([w.stroke + n for w, n in zip(words, strokes, strict=False)]),
        contact=np.ones(edges[-1], bool),
    )
    return sample, dict(zip(text.split(), itertools.pairwise(edges), strict=True))


@pytest.mark.parametrize("word", ["money", "the", "garden"])
def test_a_word_is_found_whole_in_other_units_and_not_inside_a_longer_one(word):
    note, asked = line("leave the money in that garden", 1)
    lines = [line("other monkeys gather there", 2), line("garden for money and the rest", 3)]
    texts = [PenPath.of(replace(s, x=40 * s.x + 900, y=40 * s.y)) for s, _ in lines]
    best, *_ = find(PenPath.of(note), *asked[word], texts)
    assert best.sample == 1
    assert (best.start, best.stop) == pytest.approx(lines[1][1][word], abs=3)


def test_too_little_or_too_much_is_refused_and_a_dot_can_be_searched():
    note, asked = line(" ".join(f"garden{letter}" for letter in "abcdefghijklmnop"), 1)
    path = PenPath.of(note)
    dot = PenPath.of(
        Sample(x=np.ones(1), y=np.ones(1), stroke=np.zeros(1, int), contact=np.ones(1, bool))
    )
    assert [(o.start, o.stop) for o in find(path, *asked["gardena"], [dot])] == [(0, 1)]
    with pytest.raises(InputError, match="too little"):
        find(path, 5, 6, [path])
    with pytest.raises(InputError, match="too much"):
        find(path, 0, len(note), [path])


def test_the_kernel_agrees_with_the_plain_recurrence():
    rng = np.random.default_rng(0)
    query, text = rng.random((6, 5), np.float32), rng.random((30, 5), np.float32)
    opening, warp = rng.random(30, np.float32), word_search.PROPOSAL_WARP
    local = np.minimum(abs(query[:, None] - text).sum(axis=2), word_search.GREATEST_COST)
    table = {(0, j): (opening[j] + local[0, j], j) for j in range(30)}
    for i in range(1, 6):
        for j in range(30):
            steps = {(i - 1, j - 1): (1, 0), (i - 1, j): (1, warp), (i, j - 1): (0.5, warp)}
            table[i, j] = min(
                (table[cell][0] + share * local[i, j] + extra, table[cell][1])
                for cell, (share, extra) in steps.items()
                if cell in table
            )
    cost, start = word_search._subsequence_costs(query, text.T.copy(), opening)
    assert np.column_stack((cost, start)) == pytest.approx(
        np.array([table[5, j] for j in range(30)]), rel=1e-5
    )
