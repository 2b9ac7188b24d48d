"""One native call that steps and draws many worlds. Threads share it by taking tickets."""

from enum import IntEnum

from ..game.players.controls import Control, make_choices, write_commands
from ..game.state import World
from ..game.stepping import Input, play_step
from ..jit import Array, Byte, Embedded, Shared, Struct, inline, rule, take_ticket
from ..render.output import Pictures
from ..render.scenery import Scenery
from ..scene.stage import Stage
from ..scene.view import draw_view
from .counts import Counts, count_step
from .status import Status, write_status


class Order(IntEnum):
    SKIP = 0
    OBSERVE = 1
    PLAY = 2  # and then observe


class Ending(IntEnum):
    NONE = 0
    DEATH = 1
    EXIT = 2


class Backdrop(Struct):
    scenery: Shared[Scenery]  # of the level that a world is on


class Round(Struct):
    """The arrays have an entry for each world, whose one player is the agent."""

    tickets: Array[int]
    frame_skip: int
    draws: bool
    orders: Array[Byte]
    controls: Array[Control]
    backdrops: Array[Backdrop]
    counts: Array[Counts]
    endings: Array[Byte]
    statuses: Array[Status]  # empty if none is wanted
    pictures: Pictures


@rule
def run_round(
    round: Round, worlds: Array[Embedded[World]], stage: Stage, inputs: Array[Input]
) -> None:
    """`stage` and `inputs` are the calling thread's own."""
    while (index := take_ticket(round.tickets)) < len(worlds):
        world, order = worlds[index], round.orders[index]
        agent = world.entities[1]
        if order == Order.PLAY:
            _play(round, index, world, inputs)
        if order != Order.SKIP:
            round.endings[index] = _ending(world)
            if len(round.statuses):
                write_status(agent, round.statuses[index])
            if round.draws:
                draw_view(stage, round.backdrops[index].scenery, agent, round.pictures, index)


@inline
def _play(round: Round, index: int, world: World, inputs: Array[Input]) -> None:
    agent, control, counts = world.entities[1], round.controls[index], round.counts[index]
    counts.clear()
    make_choices(agent, control)
    for _ in range(round.frame_skip):
        if _ending(world):
            return
        write_commands(agent, control, inputs[0])
        play_step(world, inputs)
        count_step(agent, counts)


@inline
def _ending(world: World) -> Ending:
    if world.ended_at or world.left:
        return Ending.EXIT
    return Ending.DEATH if world.entities[1].health <= 0 else Ending.NONE
