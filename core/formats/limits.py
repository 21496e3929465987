"""How much input is accepted."""

from core.errors import InputError

MAX_FILE_BYTES = 64 * 2**20
MAX_POINTS = 2_000_000
MAX_SAMPLES = 1_000
MAX_COLUMNS = 256
MAX_WORKBOOK_BYTES = 256 * 2**20
MAX_WORKBOOK_CELLS = 20_000_000
MAX_ARCHIVE_FILES = 200_000
MAX_ARCHIVE_BYTES = 4 * 2**30


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise InputError(f"it is larger than the limit of {limit >> 20} MB a file.")


def check_points(count: int) -> None:
    if count > MAX_POINTS:
        raise InputError(f"it holds more than the limit of {MAX_POINTS:,} points a file.")


def check_samples(count: int) -> None:
    if count > MAX_SAMPLES:
        raise InputError(f"it holds more than the limit of {MAX_SAMPLES:,} samples a file.")
