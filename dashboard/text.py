"""Keeps what users typed, and their file names, from being read as markup."""

import html
import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds links, emoji, icons and arrows after it has undone the escapes. A word joiner,
# which has no width, breaks them up.
_SHORTHAND = re.compile(
    r"(?<=:)(?=//|[\w+/-]+:)|(?<=\w@)|(?<=www)(?=\.)|(?<=[<>~-])(?=[=>-](?:\s|$|>))", re.IGNORECASE
)
_WORD_JOINER = "\u2060"


def plain(text: str) -> str:
    """For anything that renders Markdown: labels, headings, captions, alerts and options."""
    one_line = " ".join(text.split())
    return _PUNCTUATION.sub(r"\\\g<0>", _SHORTHAND.sub(_WORD_JOINER, one_line))


def plotted(text: str) -> str:
    """For Plotly's names, ticks and hover text, which render a subset of HTML."""
    return html.escape(text, quote=False).replace("%{", "&#37;{")
