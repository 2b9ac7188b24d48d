"""The kit behind our textures and icons: shapes are built up in relief, then lit from above.

It uses only arithmetic that IEEE 754 rounds exactly, and its own random numbers, so that a
picture has the same bytes on every machine.
"""

from .fields import Field, blurred, clouds, ramp, random_values, sampled, seed_of
from .shapes import ONCE, Grid, Point, Shape
from .slab import Material, Slab, rgb, stored, texels

__all__ = [
    "ONCE",
    "Field",
    "Grid",
    "Material",
    "Point",
    "Shape",
    "Slab",
    "blurred",
    "clouds",
    "ramp",
    "random_values",
    "rgb",
    "sampled",
    "seed_of",
    "stored",
    "texels",
]
