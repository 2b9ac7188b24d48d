"""Reads a world's events from Python."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial

import numpy as np

from ..formats.binary import Table
from ..game.placements import EMPTY
from ..game.state import MAX_EVENTS, Cause, Effect, EventKind, World
from ..jit import text_of


def step_events(world: World) -> Table:
    """A copy of the latest step's events, as rows of `Event`."""
    first = max(world.first_event, world.event_count - MAX_EVENTS)
    events: Table = world.events.numpy().take(range(first, world.last_event), mode="wrap")
    return events


def obituaries(world: World, steps: int) -> tuple[str, ...]:
    """Those of the latest steps."""
    numbers = np.arange(max(world.event_count - MAX_EVENTS, 0), world.last_event)
    events = world.events.numpy().take(numbers, mode="wrap")
    wanted = (events["kind"] == int(EventKind.OBITUARY)) & (events["step"] > world.step - steps)
    return tuple(map(message_of, events[wanted]))


def readable(text_id: int) -> str:
    return text_of(text_id).replace(EMPTY, "")


def message_of(event: Table) -> str:
    """What a print or an obituary says. Only the game's own text is read as a format."""
    subject, target = readable(int(event["subject"])), readable(int(event["object"]))
    return text_of(int(event["text"])).format(
        subject=subject, object=target, number=event["number"]
    )


@dataclass(frozen=True)
class Event:
    """Something that happened in a step. `docs/game.md` lists the kinds and their fields.

    Entities are given as slots, with their classes beside them, since they may be gone by now.
    """

    kind: str
    origin: tuple[float, float, float]
    entity: int | None = None
    name: str = ""
    victim: int | None = None
    victim_class: str = ""
    attacker: int | None = None
    attacker_class: str = ""
    weapon: str = ""
    amount: int = 0


def read_events(world: World) -> list[Event]:
    return [event for row in step_events(world) if (event := _event_of(row))]


def _event_of(row: Table) -> Event | None:
    kind, slot, code = EventKind(int(row["kind"])), int(row["slot"]), int(row["code"])
    event = partial(Event, kind.name.lower(), row["origin"].item(), slot)
    match kind:
        case EventKind.HIT | EventKind.KILL:
            return event(
                victim=slot,
                victim_class=readable(int(row["subject"])),
                attacker=int(row["other"]),
                attacker_class=readable(int(row["object"])),
                weapon=_name(Cause, code),
                amount=int(row["number"]),
            )
        case EventKind.PICKUP:
            return event(readable(int(row["subject"])))
        case EventKind.SECRET:
            return event()
        case EventKind.GOAL:
            return replace(event(), kind="objective")
        case EventKind.EXIT | EventKind.SOUND:
            return event(readable(int(row["text"])))
        case EventKind.EFFECT:
            return replace(event(_name(Effect, code)), entity=None)
        case EventKind.OBITUARY:
            return event(message_of(row), victim=slot, attacker=int(row["other"]))
        case EventKind.PRINT | EventKind.CENTRE_PRINT:
            return replace(event(message_of(row)), kind="message", entity=slot or None)
    return None


def _name(enum: type[IntEnum], code: int) -> str:
    """A map or a mod may use a number that has no name."""
    return next((member.name.lower() for member in enum if member == code), str(code))
