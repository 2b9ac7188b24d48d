"""Muzzle flashes, which light one frame."""

from collections.abc import Iterable
from itertools import chain

from ..engine.geometry import ZERO, Vec3
from ..game.state import Event, Flash, World
from ..jit import Record, Value, rule
from .flares import GREEN, YELLOW, smoke
from .sprays import ARRIVAL, add_spray, puff
from .stage import Stage, shuffled

ORANGE, FLAME, BLUE = Vec3(1, 0.5, 0), Vec3(1, 0.5, 0.2), Vec3(0.5, 0.5, 1)
RADIUS, SILENCED_RADIUS = 200, 100
MUZZLE = Vec3(18, 16, 0)  # a player's: ahead and to the right
LOGIN_COLOUR, LOGOUT_COLOUR = 208, 64
GUN_PUFF = puff(0, count=40)


class Glow(Value):
    colour: Vec3 = YELLOW
    extra_radius: float = 0
    smokes: bool = False
    puffs: bool = False


class Glows(Record):
    by_number: tuple[Glow, ...]


def _glows(*rows: tuple[Glow, Iterable[int]]) -> Glows:
    listed = {number: glow for glow, numbers in rows for number in numbers}
    return Glows(tuple(listed.get(number, Glow()) for number in range(256)))


PLAYER_GLOWS = _glows(
    (Glow(Vec3(1, 0.25, 0)), [Flash.CHAINGUN]),
    (Glow(ORANGE, extra_radius=25), [Flash.CHAINGUN + 1]),
    (Glow(extra_radius=50), [Flash.CHAINGUN + 2]),
    (Glow(BLUE), [Flash.RAILGUN]),
    (Glow(FLAME), [Flash.ROCKET]),
    (Glow(ORANGE), [Flash.GRENADE]),
    (Glow(GREEN), [Flash.BFG, Flash.LOGIN]),
    (Glow(Vec3(1, 0, 0)), [Flash.LOGOUT]),
)
GUN = Glow(smokes=True, puffs=True)
MONSTER_GLOWS = _glows(
    (Glow(smokes=True), [41, 42, *range(84, 100, 3)]),  # a soldier's shotgun
    (GUN, [43, 44, *range(85, 101, 3)]),  # a soldier's machinegun
    (GUN, chain(range(4, 23), range(26, 39), range(45, 53))),  # tank, infantry and gunner
    (GUN, chain(range(63, 70), range(73, 78), range(120, 132), range(133, 138))),  # bosses
    (Glow(ORANGE), range(53, 57)),  # grenades
    (Glow(FLAME), [23, 24, 25, 57, 70, 71, 72, 78, 79, 80, 81]),  # rockets
    (Glow(BLUE), [61]),  # the gladiator's rail
    (Glow(Vec3(0.5, 1, 0.5)), [101, 132]),  # BFGs
    (Glow(ZERO), [0, 119]),
)


@rule
def player_flash(stage: Stage, world: World, event: Event, steps: float, seed: int) -> None:
    number = event.code & ~Flash.SILENCED
    if number in (Flash.LOGIN, Flash.LOGOUT):
        colour = LOGIN_COLOUR if number == Flash.LOGIN else LOGOUT_COLOUR
        add_spray(stage, ARRIVAL, event.origin, ZERO, 0.1 * steps, seed, colour=colour)
    if steps <= 1:
        player, glow = world.entities[event.slot], PLAYER_GLOWS.by_number[number]
        radius = SILENCED_RADIUS if event.code & Flash.SILENCED else RADIUS
        place = player.basis().offset(stage.shot.origin_of(player), MUZZLE)
        stage.add_light(place, radius + glow.extra_radius + (shuffled(seed) & 31), glow.colour)


@rule
def monster_flash(stage: Stage, event: Event, steps: float, seed: int) -> None:
    glow = MONSTER_GLOWS.by_number[event.code]
    if steps <= 1 and glow.colour != ZERO:
        stage.add_light(event.origin, RADIUS + (shuffled(seed) & 31), glow.colour)
    if glow.smokes:
        smoke(stage, event.origin, ZERO, steps, seed)
    if glow.puffs:
        add_spray(stage, GUN_PUFF, event.origin, ZERO, 0.1 * steps, seed)
