"""The ink viewer: replay, linked profiles, ruler and selection, all running in the browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from numpy.typing import ArrayLike

from core.charts import palette
from core.charts.panel import Panel
from core.evidence.variation import VariationBand
from core.features.profiles import profiles
from core.ink.sample import Flags, Integers, Sample
from core.records import Pin
from dashboard.components.exports import export_dialog
from dashboard.components.scripted import Scripted
from dashboard.components.viewer.payload import Drawn, packed
from dashboard.components.viewer.snapshot import sheet_as_viewed
from dashboard.glossary import explain

_VIEWER = Scripted(
    Path(__file__).parent,
    "viewer",
    ("drawing", "pointer", "track", "stage", "charts", "tools", "replay"),
    ("controls",),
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
    label: str = "",
    colour: str = palette.QUESTIONED,
    used: Flags | None = None,
    pins: Sequence[Pin] = (),
    evidence: ArrayLike | None = None,
    editable: bool = False,
) -> Edit | None:
    """Points that are not `used` are drawn faint. `evidence` colours the ink for and against.

    `label` names the writing in an export.
    """
    drawn = Drawn(sample)
    left_out = None if used is None else ~used
    panel = Panel(label, sample, colour=colour, left_out=left_out, pins=[pin.point for pin in pins])
    edit = _mount(
        key,
        [panel],
        evidence,
        identity=drawn.identity(),
        tracks=[drawn.track(panel)],
        profiles=[drawn.profile(name, profile) for name, profile in profiles(sample).items()],
        evidence=drawn.pack(evidence),
        pins=drawn.positions(panel.pins).tolist(),
        editable=editable,
        hint=_HINT,
    )
    # An edit made just before the sample changed belongs to the old one.
    if not (edit and edit["identity"] == drawn.identity()):
        return None
    return Edit(edit["action"], tuple(drawn.run(*run) for run in edit["ranges"]), edit["text"])


def view_pair(
    questioned: Panel,
    known: Panel,
    *,
    key: str,
    known_scale: float = 1.0,
    same_device: bool = True,
    pairs: tuple[Integers, Integers] | None = None,
    variation: Mapping[str, VariationBand] | None = None,
    reference: int = 0,
) -> None:
    """Two recordings together. `reference` is the id under which `variation` holds `known`.

    Speeds share a colour scale at the size at which they are drawn, and pressures on one device.
    """
    assert questioned.sample and known.sample
    first, second = Drawn(questioned.sample), Drawn(known.sample)
    bands = [first.profile_in_band(name, v, reference) for name, v in (variation or {}).items()]
    hint = _PAIRED_HINT if pairs else _UNPAIRED_HINT
    if any(band["low"] for band in bands):
        hint += " The blue band is the writer's natural variation."
    if reasons := dict.fromkeys([*questioned.reasons, *known.reasons]):
        hint = f"Grey or ringed writing was not compared: {'; '.join(reasons).lower()}. {hint}"
    tinted = ("speed", "pressure") if same_device else ("speed",)
    _mount(
        key,
        [questioned, known],
        None,
        identity=f"{first.identity()} {second.identity()} {known_scale} {len(bands)} "
        f"{questioned.label} {known.label} {questioned.shown.sum()}",
        tracks=[
            first.track(questioned) | {"tints": first.tints(tinted, first.sample, 1)},
            second.track(known) | {"tints": second.tints(tinted, first.sample, known_scale)},
        ],
        profiles=bands,
        pairs=pairs and [packed(first.positions(pairs[0])), packed(second.positions(pairs[1]))],
        knownScale=known_scale,
        pins=first.positions(questioned.pins).tolist(),
        hint=hint,
    )


def _mount(
    key: str, panels: Sequence[Panel], ink_map: ArrayLike | None, **data: Any
) -> dict[str, Any] | None:
    data["explanations"] = {control: explain(term) for control, term in _EXPLAINED.items()}
    data["colours"] = {
        "caution": palette.CAUTION,
        "for": palette.SPEAKS_FOR,
        "against": palette.SPEAKS_AGAINST,
    }
    sent = _VIEWER.show(key, **data)
    if sent and sent["action"] == "export":
        export_dialog(sheet_as_viewed(panels, ink_map, sent))
        return None
    return sent
