"""One block of a map's entity text, parsed."""

from typing import Annotated

from ...engine.geometry import Vec3
from ...jit import Array, Byte, Struct, Unsigned

SPELLING_LENGTH = 12


class Keys(Struct):
    """Names that are looked up are in lower case. An absent key is zero."""

    # These are copied to the entity.
    classname: str
    model: str
    target: str
    targetname: str
    pathtarget: str
    deathtarget: str
    killtarget: str
    combattarget: str
    message: str
    team: str
    map: str
    origin: Vec3
    angles: Vec3
    spawnflags: Unsigned
    style: int
    count: int
    health: int
    sounds: int
    dmg: int
    mass: int
    speed: float
    accel: float
    decel: float
    wait: float
    delay: float
    random: float
    volume: float
    attenuation: float

    # Rules cannot look inside a text, so the parser tells them this much.
    brush_model: int  # the n of a `model` *n
    spelling: Annotated[Array[Byte], SPELLING_LENGTH]  # the start of `message`
    starts_unit: bool  # `map` has a *

    # These can be read only during set-up. Quirk: a later entity sees those of the last block.
    noise: str
    item: str
    sky: str
    nextmap: str
    skyaxis: Vec3
    lip: int
    distance: int
    height: int
    gravity: float
    has_gravity: bool
    pausetime: float
    skyrotate: float
    minyaw: float
    maxyaw: float
    minpitch: float
    maxpitch: float
