"""Scans and photographs of pages."""

import io
from collections.abc import Iterator, Sequence

from PIL import Image, ImageOps, ImageSequence

from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.base import File, Reading
from aligners.formats.ocr import recognise
from aligners.formats.pages import check_count, paragraphs_of
from aligners.text.sentences import Block

_KINDS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")
_TOO_LARGE = f"A page may have {limits.PAGE_PIXELS // 10**6} million pixels at most. Scan it at 300 dots an inch."


def read_text(file: File, reading: Reading) -> Iterator[Block]:
    return read_pages([file], reading)


def read_pages(files: Sequence[File], reading: Reading) -> Iterator[Block]:
    try:
        count = sum(map(_page_count, files))
        check_count(count)
        return paragraphs_of(recognise((page for file in files for page in _pages(file)), count, reading))
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except (OSError, SyntaxError):
        raise InputError("This is not a readable picture. Save it as PNG, JPEG or TIFF.") from None


def _open(file: File) -> Image.Image:
    return Image.open(io.BytesIO(file.data), formats=_KINDS)


def _page_count(file: File) -> int:
    picture = _open(file)
    return getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1


def _pages(file: File) -> Iterator[Image.Image]:
    picture = _open(file)
    for frame in ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]:
        if frame.width * frame.height > limits.PAGE_PIXELS:
            raise InputError(_TOO_LARGE)
        page = ImageOps.exif_transpose(frame)  # a phone notes that it was held sideways
        if page.has_transparency_data:
            page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page.convert("RGBA"))
        yield page.convert("L")
