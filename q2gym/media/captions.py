"""Text and small pictures, laid over frames."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from .films import Frame

SHADE, INK = (0, 0, 0, 150), (255, 255, 255, 255)
SMALLEST_TEXT = 9  # pixels
MAX_LETTERS = 2000  # more could never be read
SYSTEM_FONTS = "DejaVuSans.ttf", "NotoSans-Regular.ttf", "Arial Unicode.ttf", "arial.ttf"

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def text_size(height: int, lines: int) -> int:
    """For about so many lines in a picture."""
    return max(height // lines, SMALLEST_TEXT)


@lru_cache(maxsize=16)
def card(text: str, size: int, width: int, align: str = "center") -> Image.Image:
    """White on a shade, wrapped to at most `width` pixels."""
    font, margin = _font(size, text.replace("°", "").isascii()), size // 3
    lines = "\n".join(
        part
        for line in text[:MAX_LETTERS].expandtabs().splitlines()
        for part in _wrapped(line, font, width - 2 * margin)
    )
    pen = ImageDraw.Draw(Image.new("RGBA", (0, 0)))
    right = pen.multiline_textbbox((0, 0), lines, font)[2]
    bottom = pen.multiline_textbbox((0, 0), f"{lines}g", font)[3]  # as if it had a descender
    image = Image.new("RGBA", (int(right) + 2 * margin, int(bottom) + 2 * margin), SHADE)
    ImageDraw.Draw(image).multiline_text((margin, margin), lines, INK, font, align=align)
    return image


def thumbnail(picture: NDArray[Any], width: int) -> Image.Image:
    """Of any observation that is a picture, with a white border. Pixels stay square and sharp."""
    image = Image.fromarray(picture.squeeze(2) if picture.shape[2] == 1 else picture)
    size = max(width, 1), max(width * image.height // image.width, 1)
    way = Image.Resampling.NEAREST if width >= image.width else Image.Resampling.BOX
    image = image.resize(size, way).convert("RGBA")
    ImageDraw.Draw(image).rectangle((0, 0, size[0] - 1, size[1] - 1), outline=INK)
    return image


def lay(image: Image.Image, frame: Frame, left: int, top: int) -> None:
    """Whatever lies outside the frame is cut off."""
    below = frame[max(top, 0) : top + image.height, max(left, 0) : left + image.width]
    if below.size:
        patch = Image.fromarray(below)
        patch.paste(image, (min(left, 0), min(top, 0)), image)
        below[:] = np.asarray(patch)


def lay_centred(text: str, frame: Frame, level: float, lines: int = 24) -> None:
    """`level` runs from 0, the top, to 1."""
    height, width = frame.shape[:2]
    image = card(text, text_size(height, lines), width)
    lay(image, frame, (width - image.width) // 2, max(int((height - image.height) * level), 0))


def _wrapped(line: str, font: Font, width: int) -> list[str]:
    first, *words = line.split(" ")
    lines = [first]
    for word in words:
        if font.getlength(longer := f"{lines[-1]} {word}") <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=8)
def _font(size: int, is_plain: bool) -> Font:
    """Pillow's own looks the same everywhere, but has few letters beyond ASCII."""
    for name in () if is_plain else SYSTEM_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
