"""One native call that steps and draws many worlds. Threads share it by taking tickets."""

from enum import IntEnum

from ..bots import Graph, advise, distance_to_go, drive_bots
from ..game.players.controls import Control, make_choices, write_commands, write_each_command
from ..game.state import Button, Entity, Mode, World
from ..game.state.world import CONTROL_FLOATS
from ..game.stepping import COMMANDS_PER_STEP, Input, play_step
from ..jit import Array, Byte, Embedded, Shared, Struct, inline, rule, take_ticket
from ..render.scenery import Scenery
from ..scene.stage import Stage
from .counts import Counts, count_step
from .readings import Readings, hear, hush, observe
from .standings import Standing, write_standing


class Order(IntEnum):
    SKIP = 0
    OBSERVE = 1
    PLAY = 2  # and then observe
    ADVISE = 3  # write the expert's controls


class Ending(IntEnum):
    NONE = 0
    DEATH = 1  # in single player, where the dead stay dead
    EXIT = 2  # or the end of a match


class Backdrop(Struct):
    """What belongs to the level that a world is on."""

    scenery: Shared[Scenery]
    graph: Shared[Graph]


class Round(Struct):
    """A world's first slots are its seats, and its first seats have views."""

    tickets: Array[int]
    seats: int  # in each world: players whose deeds are counted
    views: int  # in each world: players that agents can control and see through
    frame_skip: int
    parts: int  # controls for each view: one for the step, or one for each command
    stickiness: float  # the chance that a view's controls are those of the step before
    has_graphs: bool  # which bots, the expert and progress need
    measures_progress: bool

    # For each world.
    orders: Array[Byte]
    backdrops: Array[Backdrop]
    endings: Array[Byte]
    leads: Array[Byte]  # in deathmatch, that the first player has rivals and outscores them all

    # For each seat.
    counts: Array[Counts]
    standings: Array[Standing]

    # For each view.
    has_agent: Array[Byte]  # rather than a bot, or nobody
    controls: Array[Control]
    control_floats: Array[float]  # the same memory
    readings: Readings


@rule
def run_round(
    round: Round, worlds: Array[Embedded[World]], stage: Stage, inputs: Array[Input]
) -> None:
    """`stage` and `inputs` are the calling thread's own."""
    while (index := take_ticket(round.tickets)) < len(worlds):
        world, order = worlds[index], round.orders[index]
        if order in (Order.PLAY, Order.OBSERVE) and len(round.readings.audio):
            hush(round.readings, index * round.views, round.views)
        if order == Order.PLAY:
            _play(round, index, world, inputs)
        elif order == Order.OBSERVE and len(round.readings.audio):
            _hear(round, index, world, round.frame_skip - 1)  # the frames before are gone
        if order == Order.ADVISE:
            _advise(round, index, world)
        elif order != Order.SKIP:
            _observe(round, index, world, stage)


@inline
def _play(round: Round, index: int, world: World, inputs: Array[Input]) -> None:
    first_seat, first_view = index * round.seats, index * round.views
    for number in range(round.seats):
        round.counts[first_seat + number].clear()
    for number in range(round.views):
        if round.has_agent[first_view + number]:
            if round.stickiness:
                _stick(round, first_view + number, world, number)
            for part in range(round.parts):
                control = round.controls[(first_view + number) * round.parts + part]
                make_choices(world.entities[number + 1], control)
    for frame in range(round.frame_skip):
        if _ending(world):
            break
        for number in range(round.views):
            if round.has_agent[first_view + number]:
                _command(world.entities[number + 1], round, first_view + number, inputs[number])
        if round.has_graphs:
            drive_bots(world, round.backdrops[index].graph, inputs)
        _gauge(round, index, world, -1)
        play_step(world, inputs)
        _gauge(round, index, world, 1)
        for number in range(round.seats):
            if world.entities[number + 1].in_use:
                count_step(world.entities[number + 1], round.counts[first_seat + number])
        if len(round.readings.audio):
            _hear(round, index, world, frame)


@rule
def _stick(round: Round, view: int, world: World, number: int) -> None:
    count, sticks = (
        round.parts * CONTROL_FLOATS // COMMANDS_PER_STEP,
        world.uniform() < round.stickiness,
    )
    for at in range(count):
        given, latest = view * count + at, number * CONTROL_FLOATS + at
        if sticks:
            round.control_floats[given] = world.latest_controls[latest]
        world.latest_controls[latest] = round.control_floats[given]


@rule
def _hear(round: Round, index: int, world: World, frame: int) -> None:
    for number in range(round.views):
        if round.has_agent[view := index * round.views + number]:
            hear(world.entities[number + 1], round.readings, view, frame)


@rule
def _gauge(round: Round, index: int, world: World, sign: int) -> None:
    """Counts that are the change in a value: take it away before a frame, and add it after."""
    for number in range(round.seats):
        player, counts = world.entities[number + 1], round.counts[index * round.seats + number]
        counts.frag += sign * player.player.score
        if round.measures_progress and player.in_use:
            counts.progress -= sign * int(distance_to_go(player, round.backdrops[index].graph))


@inline
def _advise(round: Round, index: int, world: World) -> None:
    for number in range(round.views):
        control = round.controls[(index * round.views + number) * round.parts]
        control.clear()
        if round.has_agent[index * round.views + number]:
            advise(world.entities[number + 1], round.backdrops[index].graph, control)


@inline
def _command(agent: Entity, round: Round, view: int, input: Input) -> None:
    """The dead press the trigger anew in each step, and so come back as soon as they may."""
    if round.parts == 1:
        write_commands(agent, round.controls[view], input)
    else:
        write_each_command(agent, round.controls, view * round.parts, input)
    if agent.dead:
        input.commands[0].buttons, input.commands[1].buttons = 0, Button.ATTACK


@inline
def _observe(round: Round, index: int, world: World, stage: Stage) -> None:
    round.endings[index], round.leads[index] = _ending(world), _first_leads(world)
    for number in range(round.seats):
        write_standing(world.entities[number + 1], round.standings[index * round.seats + number])
    for number in range(round.views):
        agent, view = world.entities[number + 1], index * round.views + number
        if round.has_agent[view]:
            observe(stage, round.backdrops[index].scenery, agent, round.readings, view)


@inline
def _ending(world: World) -> Ending:
    if world.ended_at or world.left:
        return Ending.EXIT
    is_final = world.settings.mode == Mode.SINGLE and world.entities[1].health <= 0
    return Ending.DEATH if is_final else Ending.NONE


@rule
def _first_leads(world: World) -> bool:
    if world.settings.mode != Mode.DEATHMATCH:
        return False
    score, has_rivals = world.entities[1].player.score, False
    for slot in range(2, world.settings.player_count + 1):
        if (rival := world.entities[slot]).in_use:
            if rival.player.score >= score:
                return False
            has_rivals = True
    return has_rivals
