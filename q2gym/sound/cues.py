"""The sounds that the original's client adds to muzzle flashes, effects and signals."""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum
from itertools import chain

from ..game.state import Channel, Effect, Falloff, Flash, Signal
from ..jit import Record


class Reach(IntEnum):
    """Who is told of a sound, apart from how far it carries."""

    SIGHT = 0  # players in the potentially visible set
    HEARING = 1  # those in the potentially hearable set
    ALL = 2


class Cue(Record):
    paths: tuple[str, ...]  # one at random; an empty one is silence
    channel: Channel = Channel.AUTO
    falloff: Falloff = Falloff.NORMAL
    reach: Reach = Reach.SIGHT
    delay: int = 0  # milliseconds


class Cues(Record):
    """What one event sounds like."""

    cues: tuple[Cue, ...] = ()


class CueTable(Record):
    by_code: tuple[Cues, ...]


def _files(*names: str) -> tuple[str, ...]:
    return tuple(name and f"{name}.wav" for name in names)


def _table(*rows: tuple[Iterable[int], *tuple[Cue, ...]]) -> CueTable:
    listed = {code: Cues(tuple(cues)) for codes, *cues in rows for code in codes}
    return CueTable(tuple(listed.get(code, SILENCE) for code in range(256)))


def _shot(*names: str) -> Cue:
    return Cue(_files(*names), Channel.WEAPON)


def _reload(name: str) -> Cue:
    return Cue(_files(name), delay=100)


def _blast(name: str) -> Cue:
    return Cue(_files(name), reach=Reach.HEARING)


SILENCE = Cues()
ROUND = _shot(*(f"weapons/machgf{number}b" for number in range(1, 6)))
PLAYER_FLASHES = _table(
    ([Flash.BLASTER], _shot("weapons/blastf1a")),
    ([Flash.HYPERBLASTER], _shot("weapons/hyprbf1a")),
    ([Flash.MACHINEGUN, Flash.CHAINGUN], ROUND),
    ([Flash.CHAINGUN + 1], ROUND, replace(ROUND, delay=50)),
    ([Flash.CHAINGUN + 2], ROUND, replace(ROUND, delay=33), replace(ROUND, delay=66)),
    ([Flash.SHOTGUN], _shot("weapons/shotgf1b"), _reload("weapons/shotgr1b")),
    ([Flash.SUPER_SHOTGUN], _shot("weapons/sshotf1b")),
    ([Flash.RAILGUN], _shot("weapons/railgf1a")),
    ([Flash.ROCKET], _shot("weapons/rocklf1a"), _reload("weapons/rocklr1b")),
    ([Flash.GRENADE], _shot("weapons/grenlf1a"), _reload("weapons/grenlr1b")),
    ([Flash.BFG], _shot("weapons/bfg__f1y")),
    ([Flash.LOGIN, Flash.LOGOUT], _shot("weapons/grenlf1a")),
)
MONSTER_FLASHES = _table(
    ([39, 40, *range(83, 99, 3)], _shot("soldier/solatck2")),  # blaster
    ([41, 42, *range(84, 100, 3)], _shot("soldier/solatck1")),  # shotgun
    ([43, 44, *range(85, 101, 3)], _shot("soldier/solatck3")),  # machinegun
    (chain(range(26, 39), range(63, 70)), _shot("infantry/infatck1")),  # also actor and supertank
    (range(45, 53), _shot("gunner/gunatck2")),
    (range(53, 57), _shot("gunner/gunatck3")),
    (range(1, 4), _shot("tank/tnkatck3")),
    (range(4, 23), _shot(*(f"tank/tnkatk2{letter}" for letter in "abcde"))),
    (range(23, 26), _shot("tank/tnkatck1")),
    ([57], _shot("chick/chkatck2")),
    ([70, 71, 72, 78, 79, 80, 81], _shot("tank/rocket")),  # supertank and hornet
    ([58, 59], _shot("flyer/flyatck3")),
    ([60], _shot("medic/medatck1")),
    ([62], _shot("hover/hovatck1")),
    ([82], _shot("floater/fltatck1")),
    (range(73, 78), Cue(_files("infantry/infatck1"), Channel.WEAPON, Falloff.NONE)),  # hornet
    (range(120, 126), _shot("boss3/xfire")),
    (range(102, 119), _shot("makron/blaster")),
)
RICOCHET = Cue(_files("world/ric1", "world/ric2", "world/ric3", *[""] * 13))
SPARK = Cue(_files(*(f"world/spark{number}" for number in (5, 6, 7, 7))), falloff=Falloff.STATIC)
EFFECTS = _table(
    ([Effect.GUNSHOT, Effect.BULLET_SPARKS], RICOCHET),
    ([Effect.BLASTER, Effect.SCREEN_SPARKS, Effect.SHIELD_SPARKS], Cue(_files("weapons/lashit"))),
    ([Effect.RAIL_TRAIL], _blast("weapons/railgf1a")),  # at its far end
    ([Effect.EXPLOSION_1, Effect.ROCKET_EXPLOSION], _blast("weapons/rocklx1a")),
    ([Effect.EXPLOSION_2], Cue(_files("weapons/grenlx1a"))),
    ([Effect.GRENADE_EXPLOSION], _blast("weapons/grenlx1a")),
    ([Effect.ROCKET_EXPLOSION_WATER, Effect.GRENADE_EXPLOSION_WATER], _blast("weapons/xpld_wat")),
    ([Effect.SPLASH], SPARK),  # only a splash of sparks
    ([Effect.BOSS_TELEPORT], Cue(_files("misc/bigtele"), falloff=Falloff.NONE)),
)
SIGNALS = _table(
    ([Signal.ITEM_RESPAWN], Cue(_files("items/respawn1"), Channel.WEAPON, Falloff.IDLE)),
    ([Signal.FOOTSTEP], Cue(_files(*(f"player/step{n}" for n in range(1, 5))), Channel.BODY)),
    ([Signal.FALL_SHORT], Cue(_files("player/land1"))),
    ([Signal.FALL], Cue(_files("*fall2"))),
    ([Signal.FALL_FAR], Cue(_files("*fall1"))),
    ([Signal.PLAYER_TELEPORT], Cue(_files("misc/tele1"), Channel.WEAPON, Falloff.IDLE)),
)
