"""How much input is accepted. Each check comes before the memory is taken."""

from core.errors import InputError

MAX_FILE_BYTES = 64 * 2**20
MAX_POINTS = 2_000_000
MAX_VALUES = 20_000_000
MAX_STROKES = 100_000
MAX_SAMPLES = 1_000
MAX_COLUMNS = 256
MAX_WORKBOOK_BYTES = 256 * 2**20
MAX_MANIFEST_ROWS = 500_000
MAX_ARCHIVE_FILES = 200_000
MAX_ARCHIVE_BYTES = 4 * 2**30


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise InputError(f"it is larger than the limit of {limit >> 20} MB a file.")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"it holds more than the limit of {limit:,} {things}.")


def check_points(count: int) -> None:
    check_count(count, MAX_POINTS, "points")


def check_values(count: int) -> None:
    check_count(count, MAX_VALUES, "values")


def check_strokes(count: int) -> None:
    check_count(count, MAX_STROKES, "strokes")


def check_samples(count: int) -> None:
    check_count(count, MAX_SAMPLES, "samples")


def check_columns(count: int) -> None:
    check_count(count, MAX_COLUMNS, "columns")
