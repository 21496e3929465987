import re
from pathlib import Path

from dashboard.glossary import TERMS, glossary_page

ROOT = Path(__file__).parents[2]


def test_the_manuals_glossary_is_current():
    assert (ROOT / "docs" / "glossary.md").read_text(encoding="utf-8") == glossary_page()


def test_every_term_that_a_page_asks_for_is_explained():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "dashboard").rglob("*.py"))
    asked = {term for source in sources for term in re.findall(r"explain\(\W([\w -]+)\W\)", source)}
    assert "likelihood ratio" in asked
    assert asked <= set(TERMS)
