"""Angles are a Vec3 of pitch, yaw and roll, in degrees. Positive pitch looks down."""

import math

from ..jit import Value, double, inline, rule
from .geometry import Vec3, wrap_int16

RADIANS_PER_DEGREE = math.pi * 2 / 360
DEGREES_PER_STEP = 360 / 65536  # of a 16-bit angle


class Basis(Value):
    forward: Vec3
    right: Vec3
    up: Vec3

    @inline
    def to_local(self, vector: Vec3) -> Vec3:
        """The vector in a frame whose x is forward, y left and z up."""
        return Vec3(vector.dot(self.forward), -vector.dot(self.right), vector.dot(self.up))

    @inline
    def offset(self, base: Vec3, by: Vec3) -> Vec3:
        """The point `by.x` ahead of `base`, `by.y` to its right and `by.z` straight above."""
        return (base + self.forward * by.x + self.right * by.y).raised(by.z)


@rule
def basis_of(angles: Vec3) -> Basis:
    sp, cp = _sine_and_cosine(angles.x)
    sy, cy = _sine_and_cosine(angles.y)
    sr, cr = _sine_and_cosine(angles.z)
    return Basis(
        forward=Vec3(cp * cy, cp * sy, -sp),
        right=Vec3(-sr * sp * cy + cr * sy, -sr * sp * sy - cr * cy, -sr * cp),
        up=Vec3(cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp),
    )


@rule
def yaw_of(vector: Vec3) -> float:
    """In whole degrees, from 0 to 359. Quirk: due south is -90."""
    if vector.x == 0:
        return 90 if vector.y > 0 else -90 if vector.y < 0 else 0
    return _whole_degrees(vector.y, vector.x)


@rule
def angles_of(vector: Vec3) -> Vec3:
    """Quirk: in whole degrees, so whatever is aimed through these is a little off."""
    if vector.x == 0 and vector.y == 0:
        return Vec3(-90 if vector.z > 0 else -270, 0, 0)
    yaw = yaw_of(vector)
    elevation = _whole_degrees(vector.z, vector.with_z(0).length())
    return Vec3(-elevation, 270 if yaw < 0 else yaw, 0)


@inline
def wrap_degrees(degrees: float) -> float:
    """Into [0, 360), rounded to a 16-bit angle."""
    return DEGREES_PER_STEP * (int(double(degrees) * (65536 / 360)) & 65535)


@inline
def to_degrees(steps: int) -> float:
    return steps * DEGREES_PER_STEP


@inline
def to_steps(degrees: float) -> int:
    return wrap_int16(int(degrees * 65536 / 360))


@inline
def _whole_degrees(y: float, x: float) -> float:
    degrees = int(math.atan2(y, x) * 180 / math.pi)
    return degrees + 360 if degrees < 0 else degrees


@inline
def _sine_and_cosine(degrees: float) -> tuple[float, float]:
    if degrees == 0:  # as most pitches and rolls are
        return degrees, 1
    radians = float(double(degrees) * RADIANS_PER_DEGREE)
    return math.sin(radians), math.cos(radians)
