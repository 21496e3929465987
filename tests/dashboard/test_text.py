import html

import pytest
from markdown_it import MarkdownIt

from dashboard.text import plain, plotted

HOSTILE = [
    "**a** _b_ `c`",
    "<img src=x>",
    "![i](http://x/y)",
    "# 1. - > x",
    "a\n\n    b",
    "&amp; \\",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_markdown_shows_the_text_itself(text):
    rendered = MarkdownIt().render(plain(text)).replace("\u2060", "")
    words = " ".join(text.split())
    assert rendered == f"<p>{html.escape(words, quote=False)}</p>\n"


@pytest.mark.parametrize("shorthand", [":smile:", ":material/home:", "www.a.org", "a@b.org", "->"])
def test_what_streamlit_replaces_after_unescaping_is_broken_up(shorthand):
    assert shorthand not in plain(f"see {shorthand} here").replace("\\", "")


def test_plotly_gets_neither_tags_nor_templates():
    text = '<a href="x">%{y}</a> & co'
    assert "<" not in plotted(text)
    assert "%{" not in plotted(text)
    assert html.unescape(plotted(text)) == text
