"""The sky, which is a cube around the eye. Its sides are stacked as +x, -x, +y, -y, +z, -z."""

import math

from ..engine.angles import RADIANS_PER_DEGREE, Basis
from ..engine.geometry import ZERO, Vec3
from ..jit import inline
from ..jit.simd import Floats, Ints, as_ints, maximum, minimum, where
from .camera import FLAT
from .canvas import Canvas
from .patches import Block, Mapping
from .scenery import COARSEST_MIP, SKY_SIZE, Scenery


@inline
def aim_at_sky(canvas: Canvas) -> None:
    """Aim the local camera. Turning the sky is turning the view the other way."""
    scene, basis = canvas.scene, canvas.camera.basis
    if scene.sky_angle and scene.sky_axis != ZERO:
        axis, radians = scene.sky_axis.unit(), -scene.sky_angle * RADIANS_PER_DEGREE
        sine, cosine = float(math.sin(radians)), float(math.cos(radians))
        basis = Basis(
            _turned(basis.forward, axis, sine, cosine),
            _turned(basis.right, axis, sine, cosine),
            _turned(basis.up, axis, sine, cosine),
        )
    canvas.local.aim(ZERO, basis)


@inline
def sky_mip(scenery: Scenery, canvas: Canvas) -> Ints:
    mip = (as_ints(Floats(1.41 * (SKY_SIZE / 2) / canvas.local.focal)) >> 23) - 127
    return minimum(maximum(mip, scenery.finest_mip), COARSEST_MIP)


@inline
def sky_at(scenery: Scenery, canvas: Canvas, block: Block, mip: Ints) -> Ints:
    """The addresses of its texels, once the local camera has been aimed at it."""
    mapping, half = Mapping(FLAT, FLAT, FLAT, scenery.sky, SKY_SIZE, 6 * SKY_SIZE, 0), SKY_SIZE / 2
    ray = canvas.local.rays(block.column, block.row)
    on_x, on_z = abs(ray.x) > abs(ray.y), abs(ray.z) > maximum(abs(ray.x), abs(ray.y))
    inverse = 1 / where(on_z, ray.z, where(on_x, ray.x, ray.y))
    left = where(on_z, ray.y * abs(inverse), where(on_x, ray.y, -ray.x) * inverse)
    up = where(on_z, -ray.x * inverse, ray.z * abs(inverse))
    side = where(on_z, Floats(4), where(on_x, Floats(0), 2)) + where(inverse < 0, Floats(1), 0)
    row = minimum((1 - up) * half, SKY_SIZE - 1) + side * SKY_SIZE
    return mapping.address((1 - left) * half, row, mip)


@inline
def _turned(vector: Vec3, axis: Vec3, sine: float, cosine: float) -> Vec3:
    return vector * cosine + axis.cross(vector) * sine + axis * (axis.dot(vector) * (1 - cosine))
