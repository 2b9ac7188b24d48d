"""What the events of the last few seconds still leave to be seen."""

import math
from collections.abc import Callable

from ..engine.angles import angles_of
from ..engine.geometry import ZERO, Vec3
from ..game.state import MAX_EVENTS, Effect, Event, EventKind, Look, Signal, World
from ..jit import Record, inline, rule
from ..render.scene import MAX_THINGS, Beam
from . import flares, sprays
from .flashes import monster_flash, player_flash
from .messages import oldest_event
from .sprays import OWN_COLOUR, Burst, add_spray, puff
from .stage import Stage, shuffled

SPLASH_COLOURS = (0, 224, 176, 80, 208, 224, 232)  # by `Splash`
BFG_LASER_COLOUR = 208
SEGMENT, SEGMENT_LENGTH = "models/monsters/parasite/segment/tris.md2", 30


class Sight(Record):
    """What an effect looks like."""

    burst: Burst = Burst.blank()
    flare: Callable[[Stage, Vec3, Vec3, float, int], None] | None = None
    trail: Burst = Burst.blank()  # this and the next run to the event's far end
    core: Burst = Burst.blank()


class Sights(Record):
    by_effect: tuple[Sight, ...]


@rule
def _cable(stage: Stage, start: Vec3, end: Vec3, steps: float, seed: int) -> None:
    if steps <= 1:
        count, angles = math.ceil((end - start).length() / SEGMENT_LENGTH), angles_of(end - start)
        last = end - (end - start).unit() * SEGMENT_LENGTH
        for number in range(min(count, MAX_THINGS)):
            place = start.toward(last, number / max(count - 1, 1))
            stage.add_model(SEGMENT, place, angles.with_z(shuffled(seed + number) % 360), 0)


@rule
def _bfg_laser(stage: Stage, start: Vec3, end: Vec3, steps: float, seed: int) -> None:
    if steps <= 1:
        stage.add_beam(Beam(start, end, 4, BFG_LASER_COLOUR + (shuffled(seed) & 3)))


@rule
def _boss_teleport(stage: Stage, origin: Vec3, normal: Vec3, steps: float, seed: int) -> None:
    for colour in sprays.BOSS_TELEPORT_COLOURS:
        add_spray(stage, sprays.BOSS_TELEPORT, origin, ZERO, 0.1 * steps, seed + colour, 0, colour)


ROCKET_BLAST = Sight(sprays.BLAST, flares.rocket_fireball)
GRENADE_BLAST = Sight(sprays.BLAST, flares.grenade_fireball)
_SIGHTS = {
    Effect.GUNSHOT: Sight(puff(0, count=40), flares.smoke),
    Effect.BLOOD: Sight(puff(232, count=60)),
    Effect.BLASTER: Sight(sprays.BLASTER_HIT, flares.bolt_impact),
    Effect.RAIL_TRAIL: Sight(trail=sprays.RAIL_SPIRAL, core=sprays.RAIL_CORE),
    Effect.SHOTGUN: Sight(puff(0, count=20), flares.smoke),
    Effect.EXPLOSION_1: ROCKET_BLAST,
    Effect.EXPLOSION_2: GRENADE_BLAST,
    Effect.ROCKET_EXPLOSION: ROCKET_BLAST,
    Effect.GRENADE_EXPLOSION: GRENADE_BLAST,
    Effect.SPARKS: Sight(puff(224, count=6)),
    Effect.SPLASH: Sight(puff(0)),
    Effect.BUBBLE_TRAIL: Sight(trail=sprays.BUBBLES),
    Effect.SCREEN_SPARKS: Sight(puff(208, count=40)),
    Effect.SHIELD_SPARKS: Sight(puff(176, count=40)),
    Effect.BULLET_SPARKS: Sight(puff(224, count=6), flares.smoke),
    Effect.LASER_SPARKS: Sight(sprays.TIGHT_PUFF),
    Effect.PARASITE_TONGUE: Sight(flare=_cable),
    Effect.ROCKET_EXPLOSION_WATER: ROCKET_BLAST,
    Effect.GRENADE_EXPLOSION_WATER: GRENADE_BLAST,
    Effect.MEDIC_CABLE: Sight(flare=_cable),
    Effect.BFG_EXPLOSION: Sight(flare=flares.bfg_flash),
    Effect.BFG_BIG_EXPLOSION: Sight(sprays.BFG_BLAST),
    Effect.BOSS_TELEPORT: Sight(flare=_boss_teleport),
    Effect.BFG_LASER: Sight(flare=_bfg_laser),
}
SIGHTS = Sights(tuple(_SIGHTS[effect] for effect in Effect))


@rule
def stage_events(stage: Stage, world: World) -> None:
    """The newest come first, so that the oldest give way. An event's number seeds its looks."""
    for number in range(world.event_count - 1, oldest_event(world) - 1, -1):
        event = world.events[number % MAX_EVENTS]
        steps = world.step - event.step + 1 - stage.shot.lag
        if 0.1 * steps > sprays.LONGEST_LIFE:
            return
        if steps <= 0:
            continue
        if event.kind == EventKind.EFFECT and event.code < len(SIGHTS.by_effect):
            _stage_effect(stage, event, steps, number)
        elif event.kind == EventKind.TRAIL:
            _stage_trail(stage, event, 0.1 * steps, number)
        elif event.kind == EventKind.PLAYER_FLASH:
            player_flash(stage, world, event, steps, number)
        elif event.kind == EventKind.MONSTER_FLASH:
            monster_flash(stage, event, steps, number)
        elif event.kind == EventKind.SIGNAL and event.code == Signal.ITEM_RESPAWN:
            add_spray(stage, sprays.ITEM_RESPAWN, event.origin, ZERO, 0.1 * steps, number)
        elif event.kind == EventKind.SIGNAL and event.code == Signal.PLAYER_TELEPORT:
            add_spray(stage, sprays.TELEPORT, event.origin, ZERO, 0.1 * steps, number)


@inline
def _stage_effect(stage: Stage, event: Event, steps: float, seed: int) -> None:
    sight, origin, age = SIGHTS.by_effect[event.code], event.origin, 0.1 * steps
    add_spray(stage, sight.burst, origin, event.vector, age, seed, event.number, _colour(event))
    if sight.trail:
        add_spray(stage, sight.trail, origin, event.vector - origin, age, seed)
        add_spray(stage, sight.core, origin, event.vector - origin, age, seed)
    if sight.flare:
        sight.flare(stage, origin, event.vector, steps, seed)


@inline
def _colour(event: Event) -> int:
    if event.code == Effect.SPLASH:
        return SPLASH_COLOURS[event.colour if event.colour < len(SPLASH_COLOURS) else 0]
    return event.colour if event.code == Effect.LASER_SPARKS else OWN_COLOUR


@inline
def _stage_trail(stage: Stage, event: Event, age: float, seed: int) -> None:
    """It reaches only as far as what leaves it has come."""
    look, path = Look(event.number), (event.vector - event.origin) * min(10 * age, 1)
    if Look.ROCKET in look:
        add_spray(stage, sprays.FIRE_TRAIL, event.origin, path, age, seed)
    if look & (Look.ROCKET | Look.GRENADE):
        add_spray(stage, sprays.SMOKE_TRAIL, event.origin, path, age, seed + 1)
    else:
        trail = sprays.BLASTER_TRAIL if Look.BLASTER in look else sprays.BLOOD_TRAIL
        add_spray(stage, trail, event.origin, path, age, seed)
