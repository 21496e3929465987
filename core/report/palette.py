"""The colours are in `core.charts.palette`."""

from core.charts.palette import *  # noqa: F403
