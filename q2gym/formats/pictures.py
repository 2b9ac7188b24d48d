"""Wall textures (WAL), skins and the palette (PCX), and skies (TGA). Rows come top first."""

import io
import warnings
from typing import Any

import numpy as np

from .binary import Binary, Table

MAX_SIDE = 4096
TRANSPARENT = 255  # the palette index, in sprites and status-bar pictures

WAL_HEADER = np.dtype([("name", "S32"), ("size", "<u4", 2), ("offsets", "<u4", 4), ("rest", "V44")])
PCX_HEADER = np.dtype([("magic", "S4"), ("low", "<u2", 2), ("high", "<u2", 2), ("rest", "V116")])
TGA_HEADER = np.dtype([("start", "u1", 12), ("size", "<u2", 2), ("bits", "u1"), ("flags", "u1")])
PALETTE_SIZE = 768


def read_wal(name: str, data: bytes) -> Table:
    """[height, width] palette indices."""
    file = Binary(name, data)
    header = file.table("header", WAL_HEADER, 0, 1)[0]
    width, height = _checked_size(file, header["size"], "a Quake II wall texture")
    return file.table("pixels", "u1", header["offsets"][0], width * height).reshape(height, width)


def read_pcx(name: str, data: bytes) -> Table:
    """[height, width] palette indices. The game ignores the palette that the file carries."""
    file = Binary(name, data)
    header = file.header(PCX_HEADER, (b"\x0a\x05\x01\x08",), "an 8-bit PCX picture")
    _checked_size(file, header["high"].astype(int) - header["low"] + 1, "a PCX picture")
    indices = _decode(file, "PCX")
    file.require(indices.ndim == 2, "this PCX picture has several planes")
    return indices


def read_palette(name: str, data: bytes) -> Table:
    """[256, 3]: the colours at the end of a PCX file."""
    read_pcx(name, data)
    return Binary(name, data).table("palette", "3u1", len(data) - PALETTE_SIZE, 256)


def read_tga(name: str, data: bytes) -> Table:
    """[height, width, 3] colours."""
    file = Binary(name, data)
    header = file.table("header", TGA_HEADER, 0, 1)[0]
    true_colour = header["start"][2] in (2, 10) and header["bits"] in (24, 32)
    file.require(true_colour, "this is not a true-colour TGA picture")
    _checked_size(file, header["size"], "a TGA picture")
    return _decode(file, "TGA")[..., :3]


def _checked_size(file: Binary, size: Any, format_name: str) -> tuple[int, int]:
    width, height = size.tolist()
    fits = 0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE
    file.require(fits, f"this is not {format_name} of at most {MAX_SIDE} pixels a side")
    return width, height


def _decode(file: Binary, format_name: str) -> Table:
    from PIL import Image  # a warm start needs no pictures

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(file.data), formats=[format_name]) as image,
        ):
            return np.asarray(image)
    except (OSError, ValueError, SyntaxError) as error:
        raise file.error(f"this {format_name} picture is truncated or damaged") from error
