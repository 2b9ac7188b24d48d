"""What the game has lately told a player."""

from ..game.state import MAX_EVENTS, Entity, EventKind, World
from ..jit import inline, rule
from .texts import NEWLINE, Line, Phrasebook

CENTRE_STEPS, PRINT_STEPS, OBITUARY_STEPS = 25, 30, 40  # how long each stays
MAX_PRINTS = 4


@inline
def add_centre_print(line: Line, book: Phrasebook, reader: Entity) -> None:
    _add_latest(line, book, reader, EventKind.CENTRE_PRINT, CENTRE_STEPS, 1)


@inline
def add_prints(line: Line, book: Phrasebook, reader: Entity) -> None:
    _add_latest(line, book, reader, EventKind.PRINT, PRINT_STEPS, MAX_PRINTS)


@inline
def add_obituaries(line: Line, book: Phrasebook, reader: Entity) -> None:
    _add_latest(line, book, reader, EventKind.OBITUARY, OBITUARY_STEPS, MAX_PRINTS)


@rule
def _add_latest(
    line: Line, book: Phrasebook, reader: Entity, kind: EventKind, steps: int, most: int
) -> None:
    """The oldest first, each on a line of its own."""
    world = reader.world
    first, count = world.event_count, 0
    for number in range(world.event_count - 1, oldest_event(world) - 1, -1):
        if count == most or world.step - world.events[number % MAX_EVENTS].step >= steps:
            break
        if _is_for(reader, number, kind):
            first, count = number, count + 1
    for number in range(first, world.event_count):
        if _is_for(reader, number, kind):
            event = world.events[number % MAX_EVENTS]
            if line.length:
                line.put(NEWLINE)
            line.add_format(book, event.text, event.subject, event.object, event.number)
            while line.length and line.letters[line.length - 1] == NEWLINE:
                line.length -= 1


@inline
def oldest_event(world: World) -> int:
    """The number of the first on this level that the ring still holds."""
    return max(world.first_level_event, world.event_count - MAX_EVENTS)


@inline
def _is_for(reader: Entity, number: int, kind: EventKind) -> bool:
    event = reader.world.events[number % MAX_EVENTS]
    return event.kind == kind and (kind == EventKind.OBITUARY or event.slot in (0, reader.slot))
