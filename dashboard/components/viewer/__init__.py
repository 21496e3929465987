"""The ink viewer: replay, linked profiles, ruler and selection, all running in the browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from numpy.typing import ArrayLike

from core.evidence.variation import Variation
from core.features.profiles import profiles
from core.ink.sample import Flags, Integers, Sample
from core.records import Pin
from core.report import palette
from dashboard.components.scripted import Scripted
from dashboard.components.viewer.payload import Drawn, packed
from dashboard.glossary import explain

_VIEWER = Scripted(
    Path(__file__).parent, "viewer", ("drawing", "track", "stage", "charts", "tools", "replay")
)
_HINT = (
    "Point at the writing or at a profile to mark the same instant in both. "
    "Drag along a profile to enlarge that stretch."
)
_PAIRED_HINT = "Point at either writing to find the same place in the other."
_UNPAIRED_HINT = "The two texts are not stated to be the same, so their points are not matched."
_EXPLAINED = {
    "air": "in-air movement",
    "joins": "corresponding points",
    "evidence": "ink map",
    **{n: n for n in ("speed", "acceleration", "jerk", "pressure", "azimuth", "altitude")},
}


@dataclass(frozen=True)
class Edit:
    """What the examiner asked for, with runs of the sample's point indices."""

    action: Literal["keep", "exclude", "pin"]
    runs: tuple[tuple[int, int], ...]
    text: str
    """The reason for excluding, or the note."""


def view_sample(
    sample: Sample,
    *,
    key: str,
    colour: str = palette.QUESTIONED,
    used: Flags | None = None,
    pins: Sequence[Pin] = (),
    evidence: ArrayLike | None = None,
    editable: bool = False,
) -> Edit | None:
    """Points that are not `used` are drawn faint. `evidence` colours the ink for and against."""
    drawn = Drawn(sample)
    edit = _mount(
        key,
        identity=drawn.identity(),
        tracks=[drawn.track("", colour)],
        profiles=[drawn.profile(name, profile) for name, profile in profiles(sample).items()],
        used=drawn.pack(used),
        evidence=drawn.pack(evidence),
        pins=drawn.positions([pin.point for pin in pins]).tolist(),
        editable=editable,
        hint=_HINT,
    )
    # An edit made just before the sample changed belongs to the old one.
    if not (edit and edit["identity"] == drawn.identity()):
        return None
    return Edit(edit["action"], tuple(drawn.run(*run) for run in edit["ranges"]), edit["text"])


def view_pair(
    questioned: Sample,
    known: Sample,
    *,
    key: str,
    labels: tuple[str, str] = ("Questioned", "Known"),
    known_scale: float = 1.0,
    pairs: tuple[Integers, Integers] | None = None,
    variation: Mapping[str, Variation] | None = None,
    reference: int = 0,
) -> None:
    """Two samples together. `reference` is the id under which `variation` holds `known`."""
    first, second = Drawn(questioned), Drawn(known)
    bands = [first.profile_in_band(name, v, reference) for name, v in (variation or {}).items()]
    hint = _PAIRED_HINT if pairs else _UNPAIRED_HINT
    if any(band["low"] for band in bands):
        hint += " The blue band is the writer's natural variation."
    _mount(
        key,
        identity=f"{first.identity()} {second.identity()} {known_scale} {len(bands)}",
        tracks=[
            first.track(labels[0], palette.QUESTIONED),
            second.track(labels[1], palette.KNOWN_ON_ANY),
        ],
        profiles=bands,
        pairs=pairs and [packed(first.positions(pairs[0])), packed(second.positions(pairs[1]))],
        knownScale=known_scale,
        pins=[],
        hint=hint,
    )


def _mount(key: str, **data: Any) -> dict[str, Any] | None:
    data["explanations"] = {control: explain(term) for control, term in _EXPLAINED.items()}
    data["colours"] = {
        "caution": palette.CAUTION,
        "for": palette.SPEAKS_FOR,
        "against": palette.SPEAKS_AGAINST,
    }
    return _VIEWER.show(key, **data)
