"""What a workspace keeps about writers, samples and cases. Plain data; times are ISO 8601, UTC.

Cases, items and examinations are stored as the JSON of these classes, so a field is part of the
storage format: add one with a default, and rename or remove one only with a migration.
"""

from dataclasses import dataclass
from typing import Any, Literal

from core.ink.details import Details, Kind
from core.results import Candidate, Comparison, RocCurve

Status = Literal["draft", "open", "closed"]
Mode = Literal["search", "claim", "pair"]


@dataclass(frozen=True, kw_only=True)
class WriterRecord:
    code: str
    name: str
    population: bool
    case: int | None
    """Set for a suspect whose known writing is kept to that case."""
    signatures: int
    texts: int
    simulations: int


@dataclass(frozen=True, kw_only=True)
class SampleRecord:
    id: int
    writer: str | None
    """None for questioned writing."""
    kind: Kind | None
    simulation: bool
    file_name: str
    sha256: str
    part: int
    """Which of the file's samples, from 0."""
    read_options: str
    """As JSON."""
    details: Details
    added_at: str


@dataclass(frozen=True)
class Exclusion:
    target: int
    """A stroke's number, or a reference's sample id."""
    reason: str
    by_period: bool = False
    """True where it follows from the item's period, and goes when that does."""


@dataclass(frozen=True)
class Period:
    """The days, both included, from which one writer's known writing is compared."""

    writer: str
    first: str
    last: str


@dataclass(frozen=True)
class Pin:
    """A note at one of a sample's points."""

    point: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Part:
    """One questioned sample, and what the examiner chose to compare of it."""

    sample: int
    sha256: str
    file_name: str
    details: Details = Details()
    selected: tuple[tuple[int, int], ...] = ()
    """Runs of point indices, each from its first to after its last. Empty means all."""
    excluded_strokes: tuple[Exclusion, ...] = ()
    pins: tuple[Pin, ...] = ()
    shown_with: tuple[int, ...] = ()
    """The known samples that the examiner chose for the report to show beside it."""


@dataclass(frozen=True, kw_only=True)
class CaseItem:
    id: int
    case: int
    label: str
    """Q1, Q2 and so on."""
    kind: Kind | None
    parts: tuple[Part, ...]
    excluded_references: tuple[Exclusion, ...] = ()
    accepted_references: tuple[int, ...] = ()
    period: Period | None = None
    same_device: bool | None = None
    exhibit: str = ""
    """The requester's own number for it."""
    signed_as: str = ""
    """The name of the person whose signature it purports to be."""


@dataclass(frozen=True)
class Topic:
    """What an opinion is about: an item and a writer, two items, or an item alone.

    With no item it is the whole case, which is all that release 0.1.0 recorded.
    """

    item: int | None
    writer: str | None = None
    other_item: int | None = None
    person: str = ""
    """The name of a writer of whom no recording is held, as when their writing is on paper."""


@dataclass(frozen=True, kw_only=True)
class Opinion:
    """The examiner's own. It keeps the words that the laboratory's scale had when it was given."""

    topic: Topic
    level: str = ""
    reasons: str = ""
    meaning: str = ""
    scale: str = ""
    recorded_by: str = ""
    recorded_at: str = ""


@dataclass(frozen=True, kw_only=True)
class Case:
    id: int
    reference: str
    opened_at: str
    opened_by: str
    examiner: str
    """A person's name, as the report prints it. `opened_by` is an account."""
    status: Status = "draft"
    requester: str = ""
    question: str = ""
    first_proposition: str = ""
    second_proposition: str = ""
    suspect: str | None = None
    """A writer's code."""
    notes: str = ""
    observations: str = ""
    blind: bool = False
    revealed_at: str = ""
    reviewer: str = ""
    reviewed_at: str = ""
    reviewer_account: str = ""
    """Under sign-in, who was signed in for the review."""
    qualifications: str = ""
    receipt: str = ""
    """How, when and from whom the exhibits were received."""
    disguise: bool = False
    """Whether it is put that the known writer disguised their own writing."""
    opinions: tuple[Opinion, ...] = ()
    blind_opinions: tuple[Opinion, ...] = ()
    """As they stood, like `blind_observations`, when a blind case was revealed."""
    blind_observations: str = ""
    code_key: str = ""
    """A random value, from which this case's own codes for writers are derived."""
    kept_names: tuple[tuple[str, str], ...] = ()
    """Writers' codes and names as they stood at the sign-off or closing, while that lasts."""

    @property
    def withheld(self) -> bool:
        """Whether names, scores and ratios must stay hidden for now."""
        return self.blind and not self.revealed_at

    def opinion_on(self, topic: Topic) -> Opinion:
        """The one recorded, or else an empty one."""
        return next(
            (given for given in self.opinions if given.topic == topic), Opinion(topic=topic)
        )


@dataclass(frozen=True)
class KnownInput:
    sample: int
    sha256: str
    details: Details


@dataclass(frozen=True, kw_only=True)
class Examination:
    """A frozen result, with everything that it was computed from."""

    id: int
    run_at: str
    run_by: str
    mode: Mode
    kind: Kind
    item: CaseItem
    """As it stood then."""
    other_item: CaseItem | None = None
    """For a pair."""
    writer: str | None
    """Whom `comparison` concerns: the claimed writer, or the search's leader."""
    known: tuple[KnownInput, ...]
    """All that writer's samples of this kind, used or not."""
    candidates: tuple[Candidate, ...]
    comparison: Comparison
    writers_searched: int
    population_writers: int
    roc_curves: tuple[RocCurve, ...]
    verbal_scale: dict[str, Any]
    model: str
    method_version: int
    software: str
    gallery_revision: int
    in_another_name: bool = False
    """Whether the item purports to be somebody else's signature, so that it has no ratio."""


ColourBy = Literal["ink", "speed", "pressure", "time"]


@dataclass(frozen=True, kw_only=True)
class Look:
    """How a sheet or a chart is drawn."""

    scale: Literal["shared", "true", "fitted"] = "shared"
    """The largest scale that all share, true size, or each sample as large as its frame."""
    colour_by: ColourBy = "ink"
    dots: bool = False
    air: bool = False
    in_place: bool = False
    """Whether a detail is shown within its whole sample, rather than enlarged."""


@dataclass(frozen=True, kw_only=True)
class Cell:
    """One frame of a chart, which shows a recording or a scan."""

    id: int
    label: str
    """The exhibit's number, which it keeps for as long as a chart shows it."""
    sample: int | None = None
    scan: int | None = None
    row: int = 0
    stretch: tuple[int, int] | None = None
    """A detail of a recording: its first point, and the one after its last."""
    crop: tuple[int, int, int, int] | None = None
    """A detail of a scan: left, top, right and bottom, in pixels."""


@dataclass(frozen=True)
class Mark:
    """Drawn in one cell of a chart, in the coordinates of that cell's writing."""

    cell: int
    shape: Literal["arrow", "circle", "note", "length", "angle"]
    points: tuple[tuple[float, float], ...]
    """Tail and tip; centre and rim; the place; both ends; or an end, the corner, the other end."""

    @property
    def anchors(self) -> tuple[tuple[float, float], ...]:
        """The places that it is about: an arrow's tip, a circle's centre, or else all."""
        return {"arrow": self.points[-1:], "circle": self.points[:1]}.get(self.shape, self.points)


@dataclass(frozen=True)
class Annotation:
    """One thing that the examiner saw. All its marks bear its number."""

    finding: Literal["similarity", "difference"]
    text: str
    marks: tuple[Mark, ...]
    id: int = 0
    """Tells it from the chart's others. Its number is its position, which can change."""


@dataclass(frozen=True, kw_only=True)
class Chart:
    """A comparison chart that is kept with its case."""

    id: int
    case: int
    title: str
    cells: tuple[Cell, ...]
    look: Look = Look()
    annotations: tuple[Annotation, ...] = ()
    profiles: tuple[str, ...] = ()
    """The profiles that are plotted below the writing."""
    trends: tuple[str, ...] = ()
    """The measurements that are plotted by date."""
    in_report: bool = True


@dataclass(frozen=True, kw_only=True)
class NumberedSample:
    """A questioned or known recording, as charts describe it."""

    sample: int
    label: str
    kind: Kind | None
    writer: str | None
    """None for questioned writing."""
    file_name: str
    """Empty where it could give away a writer who is still unnamed."""
    details: Details
    part: Part | None = None
    """What the examiner chose to compare of questioned writing."""


@dataclass(frozen=True, kw_only=True)
class Scan:
    """A scan or photograph of writing on paper. It belongs to one case, and is never scored."""

    id: int
    case: int
    label: str
    """P1, P2 and so on."""
    file_name: str
    sha256: str
    width: int
    height: int
    """In pixels, once the picture is turned upright."""
    added_at: str
    questioned: bool = False
    description: str = ""
    dpi: float | None = None
    """As the examiner stated it."""
    crop: tuple[int, int, int, int] | None = None
    """Left, top, right and bottom, in pixels."""


@dataclass(frozen=True, kw_only=True)
class IssuedReport:
    case: int
    version: int
    issued_at: str
    issued_by: str
    sha256: str
    facts: str
    """JSON of whatever else is needed to typeset it again."""


@dataclass(frozen=True, kw_only=True)
class LogEntry:
    number: int
    time: str
    actor: str
    action: str
    case: int | None
    facts: str
    """JSON of identifiers and hashes; never a writer's name."""
    wording_digest: str
    previous: str
    digest: str
    wording: str | None = None
    """JSON of an amendment's two versions. Outside the chain, so that it can be erased."""
