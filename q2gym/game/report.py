"""Telling players what happened: sounds, effects and messages. None of it affects the game."""

from ..engine.geometry import ZERO, Vec3
from ..jit import rule
from .state import Channel, Effect, Entity, Event, EventKind, Falloff, Signal, World


@rule
def sound(entity: Entity, path: str, channel: Channel, falloff: float = Falloff.NORMAL) -> Event:
    """A path that starts with `*` is one of a player model's own sounds."""
    event = entity.world.report(EventKind.SOUND, entity)
    event.text, event.code, event.volume, event.falloff = path, channel, 1, falloff
    return event


@rule
def effect(
    world: World, kind: int, origin: Vec3, vector: Vec3 = ZERO, count: int = 0, colour: int = 0
) -> Event:
    event = world.report(EventKind.EFFECT, world.worldspawn)
    event.code, event.origin, event.vector = kind, origin, vector
    event.number, event.colour = count, colour
    return event


@rule
def explosion(entity: Entity, kind: Effect = Effect.EXPLOSION_1) -> None:
    effect(entity.world, kind, entity.origin)


@rule
def flash(player: Entity, number: int) -> None:
    player.world.report(EventKind.PLAYER_FLASH, player).code = number


@rule
def signal(entity: Entity, kind: Signal) -> None:
    entity.signal, entity.signal_step = kind, entity.world.step
    entity.world.report(EventKind.SIGNAL, entity).code = kind


@rule
def tell(reader: Entity, text: str, subject: str = "", object: str = "") -> None:
    """Print to one player, or to all if the reader is the world."""
    event = reader.world.report(EventKind.PRINT, reader)
    event.text, event.subject, event.object = text, subject, object


@rule
def centre_print(reader: Entity, text: str, subject: str = "", number: int = 0) -> None:
    if reader.player:
        event = reader.world.report(EventKind.CENTRE_PRINT, reader)
        event.text, event.subject, event.number = text, subject, number


@rule
def set_light(world: World, style: int, letter: int) -> None:
    """Hold a light style at one letter: "a" is dark and "m" normal."""
    if 0 <= style < len(world.light_letters):
        world.light_letters[style] = letter
        event = world.report(EventKind.LIGHT_STYLE, world.worldspawn)
        event.number, event.code = style, letter
