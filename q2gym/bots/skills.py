"""The five grades of bot."""

from ..game.state import Brain
from ..jit import Long, Record, inline, rule

BEST = 5
GOLDEN = 0x9E3779B97F4A7C15


class Skill(Record):
    reaction: int  # frames from sighting an enemy to aiming at it
    aim_error: float  # degrees, at most
    turn_speed: float  # degrees in a step
    field_of_view: float  # the cosine of half of it
    hearing: float  # how far off it notices a shot
    lead: float  # how much of a target's motion it allows for
    pace: float  # its share of full speed, in a fight
    strafes: bool
    is_prudent: bool  # it picks its weapon by the range, and leaves a fight to find health


# fmt: off
SKILLS = (
    #     react error turn  view  hear  lead  pace  strafes prudent
    Skill(8,    12.0, 14,   0.70,  700, 0.0,  0.5,  False,  False),
    Skill(6,    8.0,  17,   0.60, 1200, 0.4,  0.7,  True,   False),
    Skill(4,    5.2,  21,   0.50, 1800, 0.6,  1.0,  True,   False),
    Skill(2,    3.2,  26,   0.40, 2000, 0.9,  1.0,  True,   True),
    Skill(0,    0.0,  30,   0.30, 2200, 1.0,  1.0,  True,   True),
)
# fmt: on


@inline
def skill_of(brain: Brain) -> Skill:
    return SKILLS[brain.skill - 1]


@inline
def is_expert(brain: Brain) -> bool:
    """It advises an agent, so it remembers nothing, and its advice may be followed roughly."""
    return brain.map_name == ""


@rule
def scramble(number: Long) -> int:
    """From 0 to 32767, as if at random."""
    mixed = (number + 1) * GOLDEN
    mixed = (mixed ^ (mixed >> 30) & ((1 << 34) - 1)) * 0xBF58476D1CE4E5B9
    mixed = (mixed ^ (mixed >> 27) & ((1 << 37) - 1)) * 0x94D049BB133111EB
    return (mixed >> 49) & 32767


@inline
def roll(brain: Brain) -> int:
    """A bot has its own dice, so that it leaves the game's alone."""
    brain.random_state += 1
    return scramble(brain.random_state)


@inline
def signed(brain: Brain) -> float:
    """From -1 to 1."""
    return roll(brain) / 16383.5 - 1
