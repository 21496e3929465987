"""Colours shared by the dashboard, the charts and the report.

They come from the Okabe-Ito set, which readers with any common colour blindness can tell apart.
"""

from collections.abc import Sequence

import numpy as np

QUESTIONED = "#D55E00"
KNOWN = "#0072B2"
KNOWN_ON_ANY = "#2B8BCB"
"""For thin lines that must show on a light page and on a dark one."""
KNOWN_LIGHT = "#7FB8D8"
KNOWN_BAND = "#CFE5F2"
POPULATION = "#8C8C8C"

SPEAKS_FOR = "#009E73"
SPEAKS_AGAINST = "#CC79A7"
CAUTION = "#E69F00"

SIMILARITY = "#007F5C"
DIFFERENCE = "#B0407E"
"""The two above, dark enough for white lettering."""

INK = "#1B2430"
MUTED = "#5B6673"
FAINT = "#C3C8CE"
PAPER = "#FFFFFF"
RULE = "#D5DAE0"

CATEGORIES = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
VIRIDIS = ("#440154", "#414487", "#2A788E", "#22A884", "#7AD151", "#E3C800")
"""From low to high, with a last yellow that shows on paper."""


def ramp(stops: Sequence[str], count: int) -> list[str]:
    """`count` colours running evenly through `stops`."""
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    places = np.linspace(0, len(stops) - 1, count)
    mixed = np.array([np.interp(places, np.arange(len(stops)), c) for c in channels]).T
    return ["#" + bytes(np.rint(colour).astype(np.uint8)).hex() for colour in mixed]
