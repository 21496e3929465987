"""How often finding a word puts a true copy first, on the labelled words of HANDS-VNOnDB.

    python -m tests.benchmarks.word_search FOLDER

FOLDER is the corpus's InkData_word. The settings were chosen on the writers with even numbers, so
only those with odd numbers are scored here.
"""

import re
import sys
import time
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.ink.sample import Sample
from core.matching.word_search import PenPath, find

QUERIES_A_WRITER = 12
MOST_WORDS = 600
"""Searched for each query: about four pages."""

_WORD = re.compile(r'<traceGroup id="tg_(\d+)_.*?<Tg_Truth>(.*?)<(.*?)</traceGroup>', re.DOTALL)


class Paragraph(NamedTuple):
    sample: Sample
    words: list
    """Each word's label, first point, and the point after its last."""


def paragraph(words):
    strokes = [stroke for _, traces in words for stroke in traces]
    x, y = np.vstack(strokes).T
    numbers = np.repeat(np.arange(len(strokes)), [len(stroke) for stroke in strokes])
    edges = np.cumsum([0, *(sum(map(len, traces)) for _, traces in words)]).tolist()
    sample = Sample(x=x, y=-y, stroke=numbers, contact=np.ones(len(x), bool))
    return Paragraph(sample, [(w[0], *edges[n : n + 2]) for n, w in enumerate(words)])


def writers(folder, parity):
    """Each writer's paragraphs, as continuous writing with no trace of where the words end."""
    files = defaultdict(list)
    for path in sorted(Path(folder).glob("*.inkml")):
        files[int(path.name.split("_")[1])].append(path)
    for writer in (number for number in sorted(files) if number % 2 == parity):
        paragraphs = defaultdict(list)
        for path in files[writer]:
            for number, label, body in _WORD.findall(path.read_text(encoding="utf-8")):
                traces = [
                    np.array(trace.replace(",", " ").split(), float).reshape(-1, 2)
                    for trace in re.findall(r"<trace [^>]*>([^<]+)<", body)
                ]
                if traces:
                    paragraphs[path, number].append((unicodedata.normalize("NFC", label), traces))
        yield [paragraph(words) for words in paragraphs.values()]


def queries(paragraphs, rng):
    """Words drawn at random among those that the writer's other paragraphs hold too."""
    possible = []
    for own in paragraphs:
        others = [each for each in paragraphs if each is not own]
        counts = np.cumsum([len(each.words) for each in others])
        others = others[: np.searchsorted(counts, MOST_WORDS) + 1]
        labels = {label for each in others for label, _, _ in each.words}
        possible += [(own, word, others) for word in own.words if word[0] in labels]
    return [possible[n] for n in rng.permutation(len(possible))[:QUERIES_A_WRITER]]


def is_copy(label, found_in, start, stop):
    """Whether the stretch and a word with this label share over half of their joint points."""
    return any(
        name == label
        and min(stop, last) - max(start, first) > (max(stop, last) - min(start, first)) / 2
        for name, first, last in found_in.words
    )


def main(folder, parity=1):
    rng, hits, seconds, words = np.random.default_rng(0), [], [], []
    for paragraphs in writers(folder, int(parity)):
        for own, (label, start, stop), others in queries(paragraphs, rng):
            began = time.process_time()
            texts = [PenPath.of(each.sample) for each in others]
            found = find(PenPath.of(own.sample), start, stop, texts)
            seconds.append(time.process_time() - began)
            words.append(sum(len(each.words) for each in others))
            right = [is_copy(label, others[f.sample], f.start, f.stop) for f in found]
            hits.append([any(right[:rank]) for rank in (1, 3, 12)])
    first, three, twelve = 100 * np.mean(hits, axis=0)
    print(f"{len(hits):,} queries, each among {np.mean(words):.0f} words on average")
    print(f"A true copy is first for {first:.1f}%, in the first 3 for {three:.1f}%", end=", ")
    print(f"and among the 12 shown for {twelve:.1f}%")
    four_pages = np.array(seconds[1:])[np.array(words[1:]) >= MOST_WORDS]
    middle, slowest = np.percentile(four_pages, [50, 100])
    print(
        f"Processor time over {MOST_WORDS} words or more: {middle:.2f} s, at most {slowest:.2f} s"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
