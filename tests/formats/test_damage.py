"""Whatever a reader is given, it returns a result or raises FormatError with the file's name."""

from random import Random

import numpy as np
import pytest

from q2gym import FormatError
from q2gym.engine.loader import level_from, level_tables
from q2gym.formats.bsp import read_bsp
from q2gym.formats.models import read_md2, read_sp2
from q2gym.formats.pictures import read_palette, read_pcx, read_tga, read_wal

from . import samples

PIXELS = (np.arange(256) // 3 * 7).astype(np.uint8).reshape(16, 16)
COLOURS = np.dstack([PIXELS[:4, :4]] * 3)
NAME = "the/file"


def read_level(name, data):
    return level_from(level_tables(read_bsp(name, data)))


# A reader, a sound file, and the number of bytes at its end that the reader does not need.
FILES = {
    "bsp": (read_level, samples.pack_bsp(samples.room()), 0),
    "bsp wide": (read_level, samples.pack_bsp(samples.room(), wide=True), 0),
    "md2": (read_md2, samples.md2(), 0),
    "sp2": (read_sp2, samples.sp2(), 0),
    "wal": (read_wal, samples.wal(PIXELS), 64 + 16 + 4),
    "pcx": (read_pcx, samples.pcx(PIXELS), 769),
    "pcx palette": (read_palette, samples.pcx(PIXELS), 0),
    "tga": (read_tga, samples.tga(COLOURS), 0),
    "tga packed": (read_tga, samples.tga(COLOURS, packed=True), 0),
}
FOREIGN = (
    b"",
    bytes(4000),
    b"\xff" * 4000,
    b"<html>Not found</html>\n" * 99,
    samples.pak({"a": b"b"}),
)


@pytest.mark.parametrize("kind", FILES)
def test_a_truncated_file_is_refused(kind):
    reader, data, spare = FILES[kind]
    for length in range(len(data) - spare - 1, -1, -1 - len(data) // 300):
        with pytest.raises(FormatError, match=f"^{NAME}: "):
            reader(NAME, data[:length])


@pytest.mark.parametrize("kind", FILES)
def test_a_foreign_file_is_refused(kind):
    others = [data for other, (_, data, _) in FILES.items() if other[:3] != kind[:3]]
    for data in (*FOREIGN, *others):
        with pytest.raises(FormatError, match=f"^{NAME}: "):
            FILES[kind][0](NAME, data)


@pytest.mark.parametrize("kind", FILES)
def test_a_mutated_file_loads_or_is_refused(kind):
    (reader, data, _), random, refused, tries = FILES[kind], Random(kind), 0, 400
    for _ in range(tries):
        if reader is read_level:
            damaged = samples.mutated_bsp(data, random)
        else:
            damaged = samples.mutated(data, random, end=random.choice([32, None]))
        try:
            reader(NAME, damaged)
        except FormatError as error:
            assert str(error).startswith(f"{NAME}: ")
            refused += 1
    assert 0 < refused < tries
