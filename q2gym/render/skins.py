"""Reading a model's or a sprite's picture."""

from ..jit import Value, inline
from ..jit.simd import Floats, Ints, as_ints, gather, maximum, minimum
from .scenery import COARSEST_MIP, Gallery, Skin


class Sheet(Value):
    """One mip of a skin."""

    first: int
    width: int
    height: int
    used_width: float
    used_height: float

    @inline
    def read(self, gallery: Gallery, u: Floats, v: Floats) -> Ints:
        """`u` and `v` run from 0 to 1, and are clamped."""
        column = Ints(minimum(maximum(u * self.used_width, 0), self.width - 1))
        row = Ints(minimum(maximum(v * self.used_height, 0), self.height - 1))
        return gather(gallery.texels, row * self.width + column + self.first)


@inline
def sheet_of(skin: Skin, texels_per_pixel: float) -> Sheet:
    mip = min(max((as_ints(Floats(1.41 * texels_per_pixel))[0] >> 23) - 127, 0), COARSEST_MIP)
    area, shrink = skin.width * skin.height, 1 / (1 << mip)
    first = skin.first + (4 * (area - (area >> 2 * mip))) // 3  # past the finer mips
    return Sheet(
        first,
        skin.width >> mip,
        skin.height >> mip,
        skin.used_width * shrink,
        skin.used_height * shrink,
    )
