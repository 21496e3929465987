"""Which level of folders names the writers, and in which encoding their names were saved."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.collation import plain_words

Folders = tuple[str, ...]
"""A file's folders by level. Level 0 is the name of the folder or the archive that was given."""

ENCODINGS = {
    "cp850": "Western European, ZIP",
    "cp852": "Central European, ZIP",
    "cp1252": "Western European, Windows",
    "cp1250": "Central European, Windows",
    "cp437": "United States, ZIP",
    "cp866": "Cyrillic, ZIP",
    "cp1251": "Cyrillic, Windows",
    "cp737": "Greek, ZIP",
    "cp1253": "Greek, Windows",
    "cp857": "Turkish, ZIP",
    "cp1254": "Turkish, Windows",
    "cp775": "Baltic, ZIP",
    "cp1257": "Baltic, Windows",
    "cp862": "Hebrew, ZIP",
    "cp1255": "Hebrew, Windows",
    "cp720": "Arabic, ZIP",
    "cp1256": "Arabic, Windows",
    "cp932": "Japanese",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Western European, Macintosh",
}
ZIP_ENCODING, TEXT_ENCODING = "cp850", "cp1252"
"""Used until the examiner states another."""
_RIVALS = {ZIP_ENCODING: "cp852", TEXT_ENCODING: "cp1250"}

_SESSION = re.compile(
    r"(\w+ )?(session|sessione|sesion|sessao|sessie|sesja|seance|seduta|sitzung|sitting|termin"
    r"|visit|week|round)s?( \w+)*|(s|ses|sess|day|tag|jour|dia|dag|giorno|take|trial) \d+"
    r"|\d{4} \d\d?( \d\d?)*|\d\d? \d\d? \d{2,4}|(19|20)\d\d[01]\d[0-3]\d|(19|20)\d\d"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)day|morning|afternoon|evening"
    r"|(\d\d? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (\d\d? )?\d{4}"
)
_CATEGORY = re.compile(
    r"(known|questioned|request(ed)?|collected|genuine|forged|forger(y|ies)|simulations?|references?"
    r"|signatures?|texts?|samples?|exemplars?|specimens?|train(ing)?|test|batch|part|set)( \d+)?"
)
_COLLECTION = re.compile(
    r"\b(all|data(set|base)?|db|gallery|corpus|population|writers|people|files|known|case"
    r"|set|upload|export|archive|downloads?)\b"
)
_WRITER_CODE = re.compile(r"(w|u|p|id|user|writer|signer|subject|person|participant|suspect) \d+")
_PERSONAL_NAME = re.compile(r"[^\W\d_]{2,},? [^\W\d_][^\d_]+")
_MOST_SESSIONS = 9


@dataclass(frozen=True, kw_only=True)
class Naming:
    """What the examiner says about the names of folders. None leaves it to their look."""

    writer_level: int | None = None
    session_level: int | None = None
    encoding: str = ""
    """Of names in archives and manifests that do not declare theirs."""


AS_FOUND = Naming()


@dataclass(frozen=True)
class Levels:
    writer: int
    session: int | None
    sole: bool = False
    """Whether one folder holds everything, and so may be no more than a wrapping."""
    doubt: str = ""
    """Why the examiner has to confirm the writers' level."""


def names_at(folders: Iterable[Folders], level: int) -> list[str]:
    return list(dict.fromkeys(path[level] for path in folders if len(path) > level))


def _reads_as(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(" ".join(plain_words(name))))


def names_nobody(name: str) -> bool:
    """Whether a folder is called after what it holds or when, such as "samples" or "Session 1"."""
    return any(_reads_as(pattern, name) for pattern in (_SESSION, _CATEGORY, _COLLECTION))


def choose_levels(folders: Sequence[Folders], naming: Naming) -> Levels:
    """By default the writers' folders are those at which the files' paths first part."""
    names = [names_at(folders, level) for level in range(max(map(len, folders)))]
    parting = next((level for level, found in enumerate(names) if len(found) > 1), None)
    writer, doubt = len(names) - 1 if parting is None else parting, ""
    if naming.writer_level is not None:
        writer = naming.writer_level
    elif _may_be_sessions(names, writer):
        doubt = (
            f"it is not clear which folders name the writers ({described_levels(names)}). "
            "Say so with --writer-level, and with --session-level if some name the sessions."
        )
        nearest = (*range(writer + 1, len(names)), *range(writer - 1, -1, -1))
        writer = next((at for at in nearest if not any(map(names_nobody, names[at]))), writer)
    sessions = (
        level
        for level, found in enumerate(names)
        if level not in (0, writer) and all(_reads_as(_SESSION, name) for name in found)
    )
    session = next(sessions, None) if naming.session_level is None else naming.session_level
    return Levels(writer, session, parting is None and naming.writer_level is None, doubt)


def _may_be_sessions(names: Sequence[Sequence[str]], level: int) -> bool:
    """Whether the folders of this level may part one person's writing, and not several people's."""
    found = names[level]
    if 2 * sum(_reads_as(_SESSION, name) for name in found) >= len(found):
        return len(found) <= _MOST_SESSIONS or not all(map(str.isdecimal, found))
    if level == 0:
        return False
    if all(_reads_as(_CATEGORY, name) for name in found):
        return len(found) > 1 or not names_nobody(names[level - 1][0])
    above = names[level - 1][0]
    if not 1 < len(found) <= _MOST_SESSIONS or _COLLECTION.search(" ".join(plain_words(above))):
        return False
    if all(_reads_as(_WRITER_CODE, name) for name in found):
        return False
    numbered = len({re.sub(r"\b[1-9]$", "", name) for name in found}) == 1
    one_person = _is_personal(above) and not any(map(_is_personal, found))
    return numbered or one_person


def _is_personal(name: str) -> bool:
    return bool(_PERSONAL_NAME.fullmatch(name)) and name.istitle()


def described_levels(names: Sequence[Sequence[str]]) -> str:
    return "; ".join(f"level {level}: {some(found)}" for level, found in enumerate(names))


def some(names: Sequence[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:3]) + (", …" if names[3:] else "")


def encoding_doubt(name: str, assumed: str) -> str:
    """Why a name in an assumed encoding cannot be relied on. Nothing if its rival reads alike."""
    if not assumed:
        return ""
    rival = _RIVALS[assumed]
    other = name.encode(assumed, "replace").decode(rival, "replace")
    if other == name and "\ufffd" not in name:
        return ""
    return (
        f"the encoding of the writer's name is not declared. It reads “{name}” in {assumed} and "
        f"“{other}” in {rival}. Give one of these, or another, with --encoding."
    )
