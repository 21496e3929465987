"""A grouping as a case keeps it: stored as JSON, so a new field needs a default."""

from dataclasses import dataclass

from core.grouping.findings import Findings, NamedKnown
from core.grouping.result import Grouping
from core.records import Part


@dataclass(frozen=True)
class Exhibit:
    """One questioned sample of a case: a whole item, or one part of a pooled one."""

    item: int
    label: str
    part: Part
    """Without the examiner's notes, which change no result."""


@dataclass(frozen=True, kw_only=True)
class CaseGrouping:
    """The latest grouping of one kind of a case's items, and the threshold that was chosen."""

    case: int
    run_at: str
    run_by: str
    software: str
    exhibits: tuple[Exhibit, ...]
    """One for each member."""
    known_searched: int
    """How many known samples were held against them."""
    gallery_revision: int
    grouping: Grouping
    threshold: float = 0.0


@dataclass(frozen=True)
class CaseFindings:
    """A case's grouping as a page or a report shows it."""

    frozen: CaseGrouping
    known: tuple[NamedKnown, ...]
    outdated: str
    """What has changed since, as a sentence. Empty while the grouping stands."""

    def at(self, threshold: float | None = None) -> Findings:
        """By default, at the threshold that the examiner chose."""
        labels = [exhibit.label for exhibit in self.frozen.exhibits]
        chosen = self.frozen.threshold if threshold is None else threshold
        return Findings(self.frozen.grouping, labels, self.known, chosen)
