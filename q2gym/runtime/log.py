"""Reads a world's events from Python."""

from ..formats.binary import Table
from ..game.placements import EMPTY
from ..game.state import MAX_EVENTS, World
from ..jit import text_of


def step_events(world: World) -> Table:
    """A copy of the latest step's events, as rows of `Event`."""
    first = max(world.first_event, world.event_count - MAX_EVENTS)
    events: Table = world.events.numpy().take(range(first, world.last_event), mode="wrap")
    return events


def readable(text_id: int) -> str:
    return text_of(text_id).replace(EMPTY, "")


def message_of(event: Table) -> str:
    """What a print or an obituary says. Only the game's own text is read as a format."""
    subject, target = readable(int(event["subject"])), readable(int(event["object"]))
    return text_of(int(event["text"])).format(
        subject=subject, object=target, number=event["number"]
    )
