"""The one path from writing to a finding: choose references, score, check, calibrate, conclude.

Searches, claims, pairs, recomputation and validation all take it, for either kind of writing.
It is a score-based system, as in the Netherlands Forensic Institute's `lir`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from core.evidence.checks import SHARED_CHECKS
from core.evidence.extent import as_compared
from core.evidence.firmness import firm_ratio
from core.evidence.method import M, Match, Method, Scorer, Unscored, Withheld, embed
from core.evidence.outcome import decide
from core.evidence.pair_wording import as_pair
from core.evidence.ranges import copies_of, item_ranges
from core.evidence.variation import align
from core.ink.gallery import Gallery, Item, References
from core.ink.sample import Arrays, Embeddings
from core.progress import Progress, silent
from core.results import Alternative, Candidate, Caution, Comparison, Explanation, Measured, Ratio


@dataclass(frozen=True, eq=False)
class Finding:
    """The answer to one search, claim or pair."""

    comparison: Comparison
    candidates: tuple[Candidate, ...] = ()
    """Best first. For a claim, the claimed writer alone. Empty for a pair, or with no score."""
    match: Match | None = None
    unbounded: dict[Alternative, float] = field(default_factory=dict)
    """The log10 ratios before their bounds, for fitting a calibration. Never report these."""

    @property
    def background(self) -> Arrays:
        """What `repeat` needs to know of the other writers."""
        return self.match.background if self.match else {}


@dataclass(frozen=True, eq=False)
class EvidenceSystem(Generic[M]):
    """A method with its model, opened on one gallery. Safe to share between threads."""

    method: Method[M]
    scorer: Scorer[M]

    @classmethod
    def open(
        cls, method: Method[M], model: Arrays, gallery: Gallery, embeddings: Embeddings
    ) -> "EvidenceSystem[M]":
        """`embeddings` has a row for each row of the gallery's table."""
        return cls(method, method.open(model, gallery, embeddings))

    @classmethod
    def fit(
        cls,
        method: Method[M],
        gallery: Gallery,
        progress: Progress = silent,
        embeddings: Embeddings | None = None,
    ) -> "EvidenceSystem[M]":
        """With a model that is fitted on this gallery now, and kept nowhere."""
        embeddings = embed(method, gallery, progress) if embeddings is None else embeddings
        return cls.open(method, method.fit(gallery, embeddings, progress), gallery, embeddings)

    def search(self, items: Sequence[Item], top: int) -> Iterator[Finding]:
        """For each item, its `top` candidates and the comparison with the first."""
        for shortlist in self.scorer.shortlist(items, top):
            yield replace(conclude(self.method, shortlist.leader), candidates=shortlist.candidates)

    def verify(self, item: Item, writer: str) -> Finding:
        """Weigh the claim that this writer wrote the item."""
        return next(self.verify_each(item, [writer]))

    def verify_each(self, item: Item, writers: Sequence[str]) -> Iterator[Finding]:
        """As `verify` for each writer, preparing the item only once."""
        for writer, match in zip(writers, self.scorer.score(item, writers), strict=True):
            scored = () if isinstance(match, Unscored) else (Candidate(writer, match.score),)
            yield replace(conclude(self.method, match), candidates=scored)

    def pair(self, first: Item, second: Item) -> Finding:
        """Weigh whether two questioned items have one author.

        Each serves in turn as the known writing, and the less favourable result stands.
        """
        stated = second.same_device if first.same_device is None else first.same_device
        items = (replace(item, same_device=stated) for item in (first, second))
        matches = self.scorer.score_pair(*items)
        if isinstance(matches, Unscored):
            return Finding(as_pair(conclude(self.method, matches).comparison))
        found = min(
            (conclude(self.method, match, pair=True) for match in matches),
            key=lambda found: (bool(found.comparison.ratios), found.comparison.score),
        )
        return replace(found, comparison=as_pair(found.comparison))


def conclude(method: Method[M], match: M | Unscored, *, pair: bool = False) -> Finding:
    """Check a match, turn its score into ratios unless a check forbids it, and name the outcome."""
    if isinstance(match, Unscored):
        return Finding(
            Comparison(outcome="insufficient", reason=match.reason, held_out=match.held_out)
        )
    material = match.material
    remarks = [check(material) for check in SHARED_CHECKS]
    results = [*remarks, *(check(match) for check in method.checks)]
    cautions = {result.code: result for result in results if isinstance(result, Caution)}
    comparison = Comparison(
        outcome="insufficient",
        reason="",
        score=match.score,
        references=tuple(material.used),
        held_out=material.held_out,
        same_device=material.devices.same,
        adjustments=material.adjustments,
        cautions=tuple(cautions.values()),
        omitted=material.omitted,
        upright=material.upright,
    )
    if withheld := next((result for result in results if isinstance(result, Withheld)), None):
        comparison = replace(comparison, outcome=withheld.outcome, reason=withheld.reason)
        return Finding(comparison, match=match)

    ratios: list[Ratio] = []
    unbounded = {}
    for entry in match.calibrated():
        calibration, given = entry.calibration, (entry.score, entry.covariates)
        ratio, doubt = firm_ratio(entry, same_device=material.devices.same)
        if doubt and not ratios:
            comparison = replace(comparison, cautions=(doubt, *comparison.cautions))
        ratios.append(ratio)
        unbounded[calibration.alternative] = float(calibration.unbounded(*given)[0])
    comparison = decide(comparison, ratios, unbounded, match.standing(), pair=pair)
    return Finding(comparison, match=match, unbounded=unbounded)


def repeat(
    method: Method[M], model: Arrays, background: Arrays, item: Item, references: References
) -> Finding:
    """A search's or a claim's finding again, without the gallery."""
    return conclude(method, method.rescore(model, background, item, references))


def explain(method: Method[Any], finding: Finding) -> Explanation | None:
    """Why a finding of this method has its score, with the measurements and alignments that are
    shown beside it. None where it has no score.
    """
    if finding.match is None:
        return None
    material, counterparts = finding.match.material, []
    parts, known = as_compared(finding.comparison, material.questioned, material.used)
    for part in parts:
        alike = copies_of(part, method.kind, known)
        counterparts.append(align(part.sample, {key: w.sample for key, w in alike.items()}))
    ranges = item_ranges(parts, method.kind, known, same_device=material.devices.same)
    return replace(
        method.explain(finding.match),
        measured=tuple(
            Measured(r.measurement.name, tuple(r.questioned.tolist()), tuple(r.known.tolist()))
            for r in ranges
        ),
        counterparts=tuple(counterparts),
    )
