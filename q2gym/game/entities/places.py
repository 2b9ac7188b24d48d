"""The world itself, and the entities that only mark a place in it."""

from ...engine.geometry import Box, Vec3
from ...engine.space import Solid
from ...jit import rule
from ..classes import entity_class
from ..slots import OfClass, allot, free
from ..state import BODY_COUNT, Entity, MoveType
from .fields import pad

DEFAULT_GRAVITY = 800
# Retail maps whose co-op starts lack the name of their entry, or are missing.
MISNAMED_COOP_STARTS = (
    "jail2", "jail4", "mine1", "mine2", "mine3", "mine4", "lab", "boss1", "fact3", "biggun",
    "space",
    "command", "power2", "strike",
)  # fmt: skip
SECURITY_COOP_STARTS = (Vec3(124, -164, 80), Vec3(252, -164, 80), Vec3(316, -164, 80))


@entity_class("worldspawn")
def worldspawn(self: Entity) -> None:
    """message, gravity (800), nextmap, sky (unit1_), skyaxis, skyrotate, sounds (the music)."""
    world, keys = self.world, self.world.keys
    if self != world.worldspawn:
        free(self)
        return
    self.solid, self.move_type, self.model = Solid.BRUSH, MoveType.PUSH, "*0"
    world.title, world.next_map, world.music = (
        self.message or world.map_name,
        keys.nextmap,
        self.sounds,
    )
    world.gravity = keys.gravity if keys.has_gravity else DEFAULT_GRAVITY
    if world.settings.overrides_gravity:
        world.gravity = world.settings.gravity
    world.gravity = world.variation.gravity or world.gravity
    world.sky, world.sky_axis, world.sky_speed = keys.sky or "unit1_", keys.skyaxis, keys.skyrotate
    for _ in range(BODY_COUNT):
        allot(world, "bodyque")


@entity_class("info_null", "func_group")
def nothing(self: Entity) -> None:
    free(self)


@entity_class("info_notnull", "info_player_intermission")
def position(self: Entity) -> None:
    self.bounds = Box(self.origin, self.origin)


@entity_class("info_player_start")
def start(self: Entity) -> None:
    if self.world.coop and self.world.map_name == "security":
        self.schedule(_add_coop_starts)


@rule
def _add_coop_starts(self: Entity) -> None:
    for origin in SECURITY_COOP_STARTS:
        spot = allot(self.world, "info_player_coop")
        spot.origin, spot.angles, spot.targetname = origin, Vec3(0, 90, 0), "jail3"


@entity_class("info_player_deathmatch")
def deathmatch_start(self: Entity) -> None:
    if self.world.deathmatch:
        pad(self)
    else:
        free(self)


@entity_class("info_player_coop")
def coop_start(self: Entity) -> None:
    if not self.world.coop:
        free(self)
    elif self.world.map_name in MISNAMED_COOP_STARTS:
        self.schedule(_borrow_name)


@rule
def _borrow_name(self: Entity) -> None:
    for spot in OfClass(self.world, "info_player_start"):
        if spot.targetname and (self.origin - spot.origin).length() < 384:
            self.targetname = spot.targetname
            return
