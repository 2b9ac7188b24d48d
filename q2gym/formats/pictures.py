"""Wall textures (WAL), skins and the palette (PCX), and skies (TGA). Rows come top first."""

import io
import warnings
from typing import Any

import numpy as np

from .binary import Binary, Table

MAX_SIDE = 4096
TRANSPARENT = 255  # the palette index, in sprites and status-bar pictures

WAL_HEADER = np.dtype([("name", "S32"), ("size", "<u4", 2), ("offsets", "<u4", 4), ("rest", "V44")])
PCX_HEADER = np.dtype([("magic", "S4"), ("low", "<u2", 2), ("high", "<u2", 2), ("unused", "V53"),
                       ("planes", "u1"), ("row_size", "<u2"), ("rest", "V60")])  # fmt: skip
TGA_HEADER = np.dtype([("comment_size", "u1"), ("has_palette", "u1"), ("kind", "u1"),
                       ("unused", "V9"), ("size", "<u2", 2), ("bits", "u1"),
                       ("flags", "u1")])  # fmt: skip
TGA_RAW, TGA_PACKED = 2, 10  # kinds
TGA_TOP_FIRST = 0x20  # a flag
PALETTE_SIZE = 768
PALETTE_MARK = b"\x0c"  # the byte before it


def read_wal(name: str, data: bytes) -> Table:
    """[height, width] palette indices."""
    file = Binary(name, data)
    header = file.table("header", WAL_HEADER, 0, 1)[0]
    width, height = _checked_size(file, header["size"], "a Quake II wall texture")
    file.require(header["offsets"][0] >= WAL_HEADER.itemsize, "its pixels lie in its header")
    return file.table("pixels", "u1", header["offsets"][0], width * height).reshape(height, width)


def read_pcx(name: str, data: bytes) -> Table:
    """[height, width] palette indices. The game ignores the palette that the file carries."""
    file = Binary(name, data)
    header = file.header(PCX_HEADER, (b"\x0a\x05\x01\x08",), "an 8-bit PCX picture")
    width, _ = _checked_size(file, header["high"].astype(int) - header["low"] + 1, "a PCX picture")
    file.require(header["planes"] == 1, "this PCX picture has several planes")
    file.require(header["row_size"] <= MAX_SIDE, "its rows are too long")
    # Pillow allows a row one byte of padding at most, so it is told that the padding is picture.
    padded = np.frombuffer(bytearray(header.tobytes()), PCX_HEADER)[0]
    padded["row_size"] = max(width, header["row_size"])
    padded["high"][0], padded["low"][0] = padded["row_size"] - 1, 0
    return _decode_pcx(file, padded.tobytes() + data[PCX_HEADER.itemsize :])[:, :width]


def read_palette(name: str, data: bytes) -> Table:
    """[256, 3]: the colours at the end of a PCX file."""
    read_pcx(name, data)
    file = Binary(name, data)
    is_marked = data[-PALETTE_SIZE - 1 : -PALETTE_SIZE] == PALETTE_MARK
    file.require(is_marked, "this PCX picture has no palette, or is truncated")
    return file.table("palette", "3u1", len(data) - PALETTE_SIZE, 256)


def read_tga(name: str, data: bytes) -> Table:
    """[height, width, 3] colours."""
    file = Binary(name, data)
    header = file.table("header", TGA_HEADER, 0, 1)[0]
    true_colour = header["kind"] in (TGA_RAW, TGA_PACKED) and header["bits"] in (24, 32)
    file.require(true_colour and not header["has_palette"], "this is not a true-colour TGA picture")
    width, height = _checked_size(file, header["size"], "a TGA picture")
    depth, body = (
        int(header["bits"]) // 8,
        data[TGA_HEADER.itemsize + int(header["comment_size"]) :],
    )
    if header["kind"] == TGA_PACKED:
        body = _unpack_tga(body, depth, width * height)
    rows = Binary(name, body).table("pixels", ("u1", (width, depth)), 0, height)
    return rows[:: 1 if header["flags"] & TGA_TOP_FIRST else -1, :, 2::-1].copy()


def _unpack_tga(packets: bytes, depth: int, count: int) -> bytes:
    """A run may go on into the next row, which Pillow refuses."""
    pixels, at = bytearray(), 0
    while len(pixels) < depth * count and at < len(packets):
        is_run, length = packets[at] >= 128, packets[at] % 128 + 1
        start, at = at + 1, at + 1 + depth * (1 if is_run else length)
        if at <= len(packets):
            pixels += packets[start:at] * (length if is_run else 1)
    return bytes(pixels)


def _checked_size(file: Binary, size: Any, format_name: str) -> tuple[int, int]:
    width, height = size.tolist()
    fits = 0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE
    file.require(fits, f"this is not {format_name} of at most {MAX_SIDE} pixels a side")
    return width, height


def _decode_pcx(file: Binary, data: bytes) -> Table:
    from PIL import Image  # a warm start needs no pictures

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=["PCX"]) as image,
        ):
            return np.asarray(image)
    except (OSError, ValueError, SyntaxError) as error:
        raise file.error("this PCX picture is truncated or damaged") from error
