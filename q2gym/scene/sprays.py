"""Every kind of particle. Colours are indices in the palette."""

from dataclasses import replace

from ..engine.geometry import UP, ZERO, Vec3
from ..jit import Record, rule
from ..render.particles import SWARM_REACH
from ..render.scene import MAX_SPRAYS, MAX_SWARMS, Motion, Swarm
from .stage import Stage, shuffled

GRAVITY = -40
OWN_COLOUR = -1
MAX_PARTICLES = 16384  # in a spray, whatever a map asks for; the longest rail has fewer


class Burst(Record):
    """It is set off with a vector: a direction, or for a trail its whole length."""

    motion: Motion
    count: int = 0  # if it has none, the caller gives one
    spacing: float = 0  # of a trail's particles
    reach: float = 0  # they start up to this many times the vector from the origin
    push: float = 0  # their speed along the vector
    lift: float = 0  # how far above the origin they start
    rise: float = 0  # their speed upward


def _cube(half: float) -> Vec3:
    return Vec3(half, half, half)


def puff(colour: int, count: int = 0) -> Burst:
    return Burst(Motion(colour, 8, _cube(4), _cube(20), GRAVITY, 0.5, 0.8), count, reach=31)


def _trail(motion: Motion, spacing: float, rise: float = 0) -> Burst:
    return Burst(motion, spacing=spacing, reach=1, rise=rise)


# fmt: off
#                                  colours  scatter   speed       fall     life
TIGHT_PUFF =      Burst(Motion(  0,  1, _cube(4),  _cube(20),  GRAVITY, 0.5,  0.8), reach=7)
BLASTER_HIT =     Burst(Motion(224,  8, _cube(4),  _cube(40),  GRAVITY, 0.5,  0.8), 40, 0, 15, 30)
BLAST =           Burst(Motion(224,  8, _cube(16), _cube(192), GRAVITY, 0.63, 1), 256)
BFG_BLAST =       Burst(replace(BLAST.motion, colour=208), 256)
ITEM_RESPAWN =    Burst(Motion(212,  4, _cube(8),  _cube(8),   -8,      1,    1.3), 64)

BLASTER_TRAIL =  _trail(Motion(224,  1, _cube(1),  _cube(5),   0,       0.3,  0.5), 5)
SMOKE_TRAIL =    _trail(Motion(  4,  8, _cube(1),  _cube(5),   20,      1,    1.2), 4)
BLOOD_TRAIL =    _trail(Motion(232,  8, _cube(2),  _cube(10),  0,       1,    1.4), 4, rise=-40)
FIRE_TRAIL =     _trail(Motion(220,  4, _cube(5),  _cube(20),  GRAVITY, 1,    1.2), 8)
BUBBLES =        _trail(Motion(  4,  8, _cube(2),  _cube(5),   0,       1,    1.2), 32, rise=6)
RAIL_SPIRAL =    _trail(Motion(116,  8, ZERO,      ZERO,       0,       1,    1.2, coil=3), 1)
RAIL_CORE =      _trail(Motion(  0, 16, _cube(3),  _cube(3),   0,       0.6,  0.8), 0.75)
# fmt: on

ARRIVAL = Burst(Motion(208, 8, Vec3(16, 16, 28), _cube(20), GRAVITY, 1, 1.3), 500, lift=4)
TELEPORT = Burst(Motion(7, 8, Vec3(16, 16, 24), _cube(60), GRAVITY, 0.3, 0.44), 1053, lift=8)
TELEPORTER_PAD = Burst(
    Motion(219, 1, Vec3(16, 16, 4), Vec3(14, 14, 4), GRAVITY, 2, 2), 8, lift=-4, rise=84
)
BOSS_TELEPORT = Burst(
    Motion(104, 1, Vec3(24, 24, 44), Vec3(80, 80, 16), 160, 1.7, 2.7), 1024, lift=52, rise=-84
)
BOSS_TELEPORT_COLOURS = 16, 104, 144, 168  # it is set off once in each
LONGEST_LIFE = BOSS_TELEPORT.motion.longest_life
FLIES, BFG_SWARM = Swarm(0, 1, 81, fades=False), Swarm(208, 8, 162, fades=True)


@rule
def add_swarm(stage: Stage, swarm: Swarm, origin: Vec3, share: float) -> None:
    """`share` is how much of it is there."""
    scene = stage.canvas.scene
    if scene.swarm_count < MAX_SWARMS and stage.canvas.camera.may_show(origin, SWARM_REACH):
        count = int(swarm.count * share)
        scene.swarms[scene.swarm_count] = Swarm(
            swarm.colour, swarm.colours, count, swarm.fades, origin
        )
        scene.swarm_count += 1


@rule
def add_spray(
    stage: Stage,
    burst: Burst,
    origin: Vec3,
    vector: Vec3,
    age: float,
    seed: int,
    count: int = 0,
    colour: int = OWN_COLOUR,
) -> None:
    """Nothing is added for the blank burst, which has no life."""
    scene, motion = stage.canvas.scene, burst.motion
    if age >= motion.longest_life or scene.spray_count == MAX_SPRAYS:
        return
    origin, path = origin.raised(burst.lift), vector * burst.reach
    velocity = vector * burst.push + UP * burst.rise
    drift = (velocity.length() + motion.speed.length() + abs(motion.fall) * age) * age
    radius = path.length() / 2 + motion.scatter.length() + 4 * motion.coil + drift
    if not stage.canvas.camera.may_show(origin + path * 0.5, radius):
        return
    spray = scene.sprays[scene.spray_count]
    scene.spray_count += 1
    spray.motion = motion if colour == OWN_COLOUR else motion.coloured(colour)
    count = int(path.length() / burst.spacing) + 1 if burst.spacing else burst.count or count
    spray.count = max(min(count, MAX_PARTICLES), 0)
    spray.seed, spray.age = shuffled(seed), age
    spray.origin, spray.path, spray.velocity = origin, path, velocity
