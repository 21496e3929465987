"""Put samples of known origin to the evidence system, as casework would put questioned ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from core.evaluation.identification import LONGEST_LIST
from core.evaluation.verification import RATIO_COLUMNS
from core.evidence.system import EvidenceSystem, Finding
from core.ink.gallery import Gallery, Item
from core.progress import Progress

T = TypeVar("T")

COLUMNS = (
    *("sample", "writer", "claimed", "truth", "score", "outcome"),
    *RATIO_COLUMNS.values(),
    *(f"unbounded {alternative}" for alternative in RATIO_COLUMNS),
    *("rank", "leader", "best stranger"),
)
"""Of a table of trials, which has one row for each claim.

`sample` is the id of the sample treated as questioned, and `writer` its writer, or the one whom it
imitates. `claimed` is whom it was compared with. `truth` is "genuine", "unrelated" or
"simulation". The log10 ratios are NaN where withheld. On the genuine rows of samples that were
searched for, `rank` is the writer's place, `leader` the writer who came first, and `best stranger`
the highest score of any other. A writer who was not listed has the place after the list's last.
"""


@dataclass(frozen=True, kw_only=True)
class Effort:
    """The most that one round of trials takes on, so that its cost does not grow with a gallery."""

    writers: int
    questioned: int
    """Genuine samples, over all writers."""
    searches: int
    """For each writer, like `simulations`."""
    simulations: int
    strangers: int
    """For each genuine sample."""
    listed: int = LONGEST_LIST
    """Candidates that a search is asked for."""


def run_trials(
    system: EvidenceSystem[Any],
    writers: Sequence[str],
    held_out: Gallery,
    effort: Effort,
    progress: Progress,
) -> pd.DataFrame:
    """A table with `COLUMNS`, from a seeded choice of the held-out samples.

    `writers` are those of the system's gallery, which must hold none of these samples.
    """
    table = held_out.table[held_out.table["writer"].isin(writers)]
    imitated = table["simulation"].astype(bool)
    genuine, simulations = _ids_by_writer(table[~imitated]), _ids_by_writer(table[imitated])
    random = np.random.default_rng(0)
    shuffled = random.permutation(list(genuine | simulations)).tolist()
    tried = sorted(shuffled, key=lambda writer: writer not in simulations)[: effort.writers]
    # Strangers come from a limited cohort, whose references are then prepared only once.
    cohort = list(dict.fromkeys([*tried, *writers]))[: effort.writers]
    rows: list[dict[str, Any]] = []
    for done, writer in enumerate(tried):
        progress("Comparing held-out samples", done, len(tried))
        others = [other for other in cohort if other != writer]
        own = _some(genuine.get(writer, []), max(1, effort.questioned // len(tried)), random)
        for at, (sample, item) in enumerate(_as_items(held_out, own)):
            claims = [writer, *_some(others, effort.strangers, random)]
            findings = list(system.verify_each(item, claims))
            if not _is_a_trial(findings[0]):
                continue
            facts = {"sample": sample, "writer": writer}
            place = _place(system, item, writer, effort.listed) if at < effort.searches else {}
            rows.append(facts | _row(findings[0], "genuine") | place)
            rows += (facts | _row(f, "unrelated") for f in findings[1:] if _is_a_trial(f))
        imitations = _some(simulations.get(writer, []), effort.simulations, random)
        for sample, item in _as_items(held_out, imitations):
            if _is_a_trial(finding := system.verify(item, writer)):
                rows.append({"sample": sample, "writer": writer} | _row(finding, "simulation"))
    return pd.DataFrame(rows, columns=COLUMNS)


def _is_a_trial(finding: Finding) -> bool:
    """A copy of a reference would be scored against itself."""
    return bool(finding.candidates) and not finding.comparison.copy_notice


def _row(finding: Finding, truth: str) -> dict[str, Any]:
    comparison = finding.comparison
    return {
        "claimed": finding.candidates[0].writer,
        "truth": truth,
        "score": comparison.score,
        "outcome": comparison.outcome,
        **{RATIO_COLUMNS[ratio.alternative]: ratio.log10_lr for ratio in comparison.ratios},
        **{f"unbounded {alternative}": value for alternative, value in finding.unbounded.items()},
    }


def _place(system: EvidenceSystem[Any], item: Item, writer: str, listed: int) -> dict[str, Any]:
    candidates = next(system.scorer.shortlist([item], listed)).candidates
    ranked = [candidate.writer for candidate in candidates]
    return {
        "rank": (ranked.index(writer) if writer in ranked else listed) + 1,
        "leader": next(iter(ranked), None),
        "best stranger": next((c.score for c in candidates if c.writer != writer), np.nan),
    }


def _ids_by_writer(table: pd.DataFrame) -> dict[str, list[int]]:
    ids: dict[str, list[int]] = {}
    for sample, writer in zip(table.index.tolist(), table["writer"].tolist(), strict=True):
        ids.setdefault(writer, []).append(sample)
    return ids


def _some(things: list[T], most: int, random: np.random.Generator) -> list[T]:
    return [things[at] for at in sorted(random.permutation(len(things))[:most])]


def _as_items(gallery: Gallery, ids: list[int]) -> Iterator[tuple[int, Item]]:
    for sample, writing in gallery.references(ids).items():
        yield sample, Item((writing,))
