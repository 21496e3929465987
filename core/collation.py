"""Searching and sorting names as people expect, whatever their accents and punctuation."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not split into a plain letter and an accent, and every apostrophe.
_PLAIN = str.maketrans(
    dict(zip("łøđðħıŧ", "loddhit", strict=True))
    | {"æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'’‘ʼʻ`´′", "")
)
_SYMBOL = re.compile(r"[!#-&(-+/:-@\[-_{-~]")
"""ASCII punctuation other than what names are spelled with: quotes, commas, hyphens and stops."""
_WORD = re.compile(r"\d+|[^\W\d_]+")


@lru_cache(maxsize=2**17)
def plain_words(text: str) -> tuple[str, ...]:
    """Words and numbers in lower case, without accents or apostrophes."""
    split = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    plain = "".join(c for c in split if not unicodedata.combining(c)).translate(_PLAIN)
    return tuple(_WORD.findall(plain))


def matches(name: str, search: str) -> bool:
    """Whether the name holds every word and symbol of the search, in any order."""
    words = " ".join(plain_words(name))
    return all(word in words for word in plain_words(search)) and all(
        symbol in name for symbol in _SYMBOL.findall(search)
    )


@lru_cache(maxsize=2**17)
def sort_key(name: str) -> tuple[str, str]:
    """Alphabetical, with 2 before 10."""
    return " ".join(w.zfill(20) if w.isdecimal() else w for w in plain_words(name)), name
