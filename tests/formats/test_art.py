import numpy as np
import pytest

from q2gym import FormatError
from q2gym.formats.bsp import read_bsp
from q2gym.formats.models import SpriteFrame, read_md2, read_sp2
from q2gym.formats.pictures import read_palette, read_pcx, read_tga, read_wal

from . import samples

PIXELS = np.array([[1, 1, 1, 200, 5], [255, 255, 0, 7, 7], [9, 8, 7, 6, 192]], np.uint8)


def test_a_wall_texture_gives_its_finest_mip():
    pixels = np.arange(16 * 48).astype(np.uint8).reshape(16, 48)
    assert np.array_equal(read_wal("a.wal", samples.wal(pixels)), pixels)


@pytest.mark.parametrize("padding", [0, 1, 3])
def test_a_pcx_gives_indices_however_its_rows_are_padded(padding):
    assert np.array_equal(read_pcx("a.pcx", samples.pcx(PIXELS, padding=padding)), PIXELS)


def test_the_palette_is_at_the_end_of_a_pcx():
    palette = np.arange(768).astype(np.uint8)
    data = samples.pcx(PIXELS, palette.tobytes())
    assert np.array_equal(read_palette("a.pcx", data), palette.reshape(256, 3))
    with pytest.raises(FormatError, match="truncated"):
        read_palette("a.pcx", data[:-3])


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("top_first", [False, True])
@pytest.mark.parametrize("packed", [False, True])
def test_a_tga_gives_colours_top_row_first(packed, top_first, channels):
    shades = np.array([[10, 20, 10], [10, 30, 10], [10, 10, 10]], np.uint8)
    colours = shades[..., None] + np.arange(channels, dtype=np.uint8)
    data = samples.tga(colours, packed, top_first)
    assert np.array_equal(read_tga("a.tga", data), colours[..., :3])


def test_a_model_has_frames_triangles_and_skins():
    model = read_md2("a.md2", samples.md2())
    assert (model.skins, model.skin_size) == (["models/toy/skin.pcx"], (16, 8))
    second_frame = model.positions[1] * model.scales[1] + model.shifts[1]
    assert second_frame.tolist() == [[1, 0, 0], [11, 0, 0], [1, 40, 0]]
    assert model.triangles.tolist() == [[0, 1, 2]]
    assert model.texels.tolist() == [[[0, 7], [15, 0], [0, 0]]]


@pytest.mark.parametrize("triangle", [(0, 1, 3, 0, 1, 2), (0, -1, 2, 0, 1, 2), (0, 1, 2, 0, 1, 3)])
def test_a_triangle_must_use_the_models_own_points(triangle):
    with pytest.raises(FormatError, match=r"a\.md2: a triangle's .* is out of range"):
        read_md2("a.md2", samples.md2(triangle))


def test_a_sprite_lists_its_pictures():
    frames = [SpriteFrame(f"sprites/ball_{k}.pcx", (32, 16), (4, k)) for k in range(2)]
    assert read_sp2("a.sp2", samples.sp2()) == frames


@pytest.mark.parametrize("reader", [read_bsp, read_md2, read_sp2, read_wal, read_pcx, read_tga])
def test_every_file_of_the_demo_is_read(demo, reader):
    names = demo.names(rf".*\.{reader.__name__.removeprefix('read_')}")
    assert names
    assert all(reader(*demo.read(name)) is not None for name in names)
