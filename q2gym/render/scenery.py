"""A level and the models, as the renderer's tables. `prepare/` makes them."""

from enum import IntFlag
from typing import Annotated

from ..engine.geometry import Box, Vec3
from ..jit import Array, Byte, Long, Struct, Value, inline, key_of
from ..jit.simd import Floats, Ints

COARSEST_MIP = 4
SKY_SIZE = 256  # texels
NO_NODE = -1
MISSING = -1
MAX_LAYERS = 4  # of light styles on one face, besides the constant light


class Finish(IntFlag):
    PLAIN = 0
    SKY = 0x1
    TILED = 0x2  # its texels are one repeat of its texture, without light
    WARPS = 0x4
    FLOWS = 0x8
    STYLED = 0x10  # it has light that changes
    TRANSLUCENT = 0x20


class Form(Value):
    """A linear function of a point."""

    axis: Vec3
    offset: float

    @inline
    def at(self, point: Vec3) -> float:
        return self.axis.dot(point) + self.offset


class Face(Struct):
    """A convex polygon with a corner in each lane. Spare lanes repeat the first.

    It has `width` × `height` texels of the atlas from `base`. In a baked level they are its own,
    with the light multiplied in, and each style follows as one more such block, to be scaled and
    added. In an unbaked level they are one repeat of its texture.
    """

    x: Floats
    y: Floats
    z: Floats
    corners: int
    finish: Finish
    plane: Form  # positive in front
    s: Form  # in texels from the corner of its block
    t: Form
    base: int
    width: int
    height: int
    density: float  # texels to a square unit
    opacity: float
    frames: int  # of an animated texture
    frame_size: int  # texels from one to the next
    layers: int
    styles: Annotated[Array[Byte], MAX_LAYERS]
    lightmap: int  # in an unbaked level


class Lightmap(Struct):
    """A face's rectangle on the sheet of samples. Each of its layers has another below it."""

    u: Form  # in samples from its corner
    v: Form
    first: int
    width: int
    height: int


class Group(Struct):
    """The planes and bounding spheres of eight consecutive faces. A spare lane faces nowhere."""

    normal_x: Floats
    normal_y: Floats
    normal_z: Floats
    offset: Floats
    x: Floats
    y: Floats
    z: Floats
    radius: Floats


class Branch(Struct):
    """A node of the drawing tree. One without children lists its faces from front to back."""

    plane: Form
    box: Box  # of all the faces under it
    children: Annotated[Array[int], 2]  # in front and behind, or `NO_NODE`
    first_group: int
    end_group: int
    first_face: int
    is_large: bool  # whether so many faces are under it that testing its box pays
    has_glass: bool  # among its own faces

    @inline
    def face_at(self, group: int) -> int:
        """The first of those in one of its groups."""
        return self.first_face + 8 * (group - self.first_group)


class Scenery(Struct):
    branches: Array[Branch]  # the world's root comes first
    parts: Array[Branch]  # each brush model as one node
    groups: Array[Group]
    faces: Array[Face]
    # Red, green, blue, and the light level that is baked in, or 0 where dynamic lights have no
    # effect. Mip m of the texel at address a is at a >> 2m.
    atlas: Array[int]
    sky: int  # the address of its six sides, one above the other
    finest_mip: int
    # The rest is empty in a baked level. Samples are packed like the atlas's texels.
    lightmaps: Array[Lightmap]
    samples: Array[int]
    sample_stride: int
    light_scale: float  # a texel is multiplied by a sample and by this


class Mesh(Struct):
    """A model, or a sprite if it has no vertices. A sprite has a skin for each frame."""

    frames: int
    first_pose: int
    vertices: int  # a multiple of eight
    first_vertex: int
    groups: int  # of eight triangles
    first_group: int
    skins: int
    first_skin: int  # in `Gallery.skin_lists`
    radius: float  # about its origin, in any frame


class Pose(Struct):
    """A vertex lies at its three bytes × `scale` + `shift`."""

    scale: Vec3
    shift: Vec3


class Triangles(Struct):
    """Eight triangles, as four times the numbers of their vertices."""

    first: Ints
    second: Ints
    third: Ints


class Skin(Struct):
    """Its mips follow each other, each half as wide as the last."""

    first: int
    width: int  # this and the height are multiples of 16
    height: int
    used_width: float
    used_height: float
    anchor_x: float  # of a sprite, from the left and the top
    anchor_y: float


class Entry(Struct):
    key: Long  # a name's hash, or 0
    number: int


class Gallery(Struct):
    """Every model and sprite."""

    mesh_names: Array[Entry]  # open-addressed, and a power of two long
    skin_names: Array[Entry]
    meshes: Array[Mesh]
    poses: Array[Pose]
    points: Array[int]  # three bytes each
    normals: Array[int]  # three bytes each, about 128
    triangles: Array[Triangles]
    texture_points: Array[float]  # (1, u, v, 1) for each corner, with u and v from 0 to 1
    skins: Array[Skin]
    skin_lists: Array[int]
    texels: Array[int]  # red, green, blue and opacity
    palette: Array[int]
    gamma: float  # every colour in the tables has been raised to this


@inline
def number_of(names: Array[Entry], name: str) -> int:
    """A mesh's or a skin's number, or `MISSING`."""
    key = place = key_of(name)
    while (entry := names[place & (len(names) - 1)]).key:
        if entry.key == key:
            return entry.number
        place += 1
    return MISSING


@inline
def skin_of(gallery: Gallery, model: int, number: int) -> int:
    """One of a mesh's own skins. A number that is out of range means the first."""
    mesh = gallery.meshes[model]
    return gallery.skin_lists[mesh.first_skin + (number if 0 <= number < mesh.skins else 0)]
