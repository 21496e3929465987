"""Colours shared by the dashboard and the report.

They come from the Okabe-Ito set, which readers with any common colour blindness can tell apart.
"""

QUESTIONED = "#D55E00"
KNOWN = "#0072B2"
KNOWN_ON_ANY = "#2B8BCB"
"""For thin lines that must show on a light page and on a dark one."""
KNOWN_BAND = "#CFE5F2"
POPULATION = "#8C8C8C"

SPEAKS_FOR = "#009E73"
SPEAKS_AGAINST = "#CC79A7"
CAUTION = "#E69F00"

INK = "#1B2430"
RULE = "#D5DAE0"

CATEGORIES = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
