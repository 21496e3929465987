"""Opening a scan or a photograph of paper, and cutting from it the picture that a chart shows."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from PIL import Image, ImageOps

from core.charts.panel import Picture
from core.charts.svg import Box
from core.errors import InputError
from core.records import Scan

FORMATS = ("PNG", "JPEG", "TIFF")
MOST_BYTES = 50 * 2**20
MOST_PIXELS = 60_000_000
"""An A4 page at 600 dots an inch has 35 million."""

_LONGEST_SIDE = 2200
"""Pixels that a chart keeps of a picture: the width of a sheet at 300 dots an inch."""
_TOO_MANY = f"it has more than {MOST_PIXELS // 10**6} million pixels. Scan less of the page."

Crop = tuple[int, int, int, int]


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    if len(data) > MOST_BYTES:
        raise InputError(f"it is larger than the limit of {MOST_BYTES >> 20} MB a scan.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=FORMATS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise InputError(_TOO_MANY)
            if image.format == "TIFF" and getattr(image, "is_animated", False):
                raise InputError("it holds several pages. Save each as a file of its own.")
            yield image
    except Image.DecompressionBombError:
        raise InputError(_TOO_MANY) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError("it is not a whole PNG, JPEG or TIFF picture.") from error


def upright(data: bytes) -> Image.Image:
    """In plain colours on white, and turned as the camera recorded."""
    with _opened(data) as opened:
        image = ImageOps.exif_transpose(opened)
        if image.mode.startswith("I;16"):  # which Pillow would clip to white
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        if image.has_transparency_data:
            paper = Image.new("RGBA", image.size, "white")
            image = Image.alpha_composite(paper, image.convert("RGBA"))
        return image.convert("RGB")


def claimed_dpi(data: bytes) -> float | None:
    """The resolution that the file states. A camera's says nothing of the paper's size."""
    with _opened(data) as image:
        across, down = (round(float(value)) for value in image.info.get("dpi", (0, 0)))
    return across if across == down > 1 else None


@dataclass(frozen=True)
class _ScanFile:
    sha256: str
    load: Callable[[], bytes] = field(compare=False)


@lru_cache(16)
def _jpeg(file: _ScanFile, crop: Crop) -> bytes:
    image, out = upright(file.load()).crop(crop), io.BytesIO()
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    image.info.clear()
    image.save(out, "JPEG", quality=92, subsampling=0)
    return out.getvalue()


def picture_of(scan: Scan, crop: Crop | None, load: Callable[[], bytes]) -> Picture:
    """This part of a scan, or else the part to which the exhibit is cropped."""
    left, top, right, bottom = crop = crop or scan.crop or (0, 0, scan.width, scan.height)
    jpeg = _jpeg(_ScanFile(scan.sha256, load), crop)
    return Picture(jpeg, Box(left, -bottom, right, -top), scan.dpi)


def crop_within(scan: Scan, box: Box) -> Crop:
    """The pixels of a box in a `Picture`'s coordinates."""
    left, right = (round(min(max(x, 0), scan.width)) for x in (box.x0, box.x1))
    top, bottom = (round(min(max(-y, 0), scan.height)) for y in (box.y1, box.y0))
    if min(right - left, bottom - top) < 8:
        raise InputError("Drag a box around the part of the scan to keep.")
    return left, top, right, bottom
