"""Amounts of writing as an examiner would give them."""

_LETTER, _WORD, _LINE = 2.2, 10.0, 60.0
"""Stroke heights of line, in English."""
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def in_words(ink: float) -> str:
    """So many stroke heights of line, as in "about two words"."""
    size, unit = (_LETTER, "letter") if ink < 0.75 * _WORD else (_WORD, "word")
    if ink >= 1.5 * _LINE:
        size, unit = _LINE, "line"
    count = max(round(ink / size), 1)
    number = _NUMBERS[count - 1] if count <= len(_NUMBERS) else f"{count:,}"
    return f"about {number} {unit}{'s' * (count > 1)}"
