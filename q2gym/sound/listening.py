"""Keeps an ear up with a world, by turning its events into voices."""

from ..engine.space import Solid
from ..game.state import (
    MAX_EVENTS,
    Anchor,
    Channel,
    Ear,
    Effect,
    Entity,
    Event,
    EventKind,
    Falloff,
    Flash,
    Splash,
    World,
)
from ..jit import Long, inline, key_of, rule
from .bank import Bank
from .cues import EFFECTS, MONSTER_FLASHES, PLAYER_FLASHES, SIGNALS, SILENCE, Cues, Reach
from .placing import Head, head_of, is_told
from .voices import Onset, age_voices, gather_loops, place_voices, start_voice

LONGEST_CATCH_UP = 100  # frames
THROUGH_WALLS = Channel.MOVER - Channel.VOICE  # a bit of the channel
SILENCED_VOLUME = 0.2


@rule
def listen(ear: Ear, bank: Bank, listener: Entity, step: int) -> None:
    """Leave the ear with the voices of that step, unless it has been there already.

    Steps that it has missed are taken from the ring of events, with everyone where they are now.
    """
    world, head = listener.world, head_of(listener)
    if not is_in_step(ear, world) or step - ear.next_step > LONGEST_CATCH_UP:
        _start_afresh(ear, world, max(step - LONGEST_CATCH_UP, 0))
    ear.next_event = max(ear.next_event, world.event_count - MAX_EVENTS)
    while ear.next_step <= step:
        age_voices(ear, bank)
        place_voices(ear, listener, head)
        end = world.last_event if ear.next_step == world.step else world.first_event
        while ear.next_event < end:
            if world.events[ear.next_event % MAX_EVENTS].step > ear.next_step:
                break
            _hear_event(ear, bank, listener, head, ear.next_event)
            ear.next_event += 1
        if ear.next_step >= step - 1:  # the frame before gives the gains to glide from
            gather_loops(ear, bank, listener, head)
        ear.next_step += 1


@rule
def is_in_step(ear: Ear, world: World) -> bool:
    """Whether what the ear has heard can be this world's past, on this level."""
    last_step, number = ear.next_step - 1, ear.next_event
    if ear.level_event != world.first_level_event or not 0 <= last_step <= world.step:
        return False
    if last_step >= world.step - 1:
        return number == (world.last_event if last_step == world.step else world.first_event)
    if number >= world.last_event or number < world.event_count - MAX_EVENTS:
        return number <= world.last_event
    return world.events[number % MAX_EVENTS].step >= last_step


@inline
def _start_afresh(ear: Ear, world: World, step: int) -> None:
    ear.clear()
    number = max(world.first_level_event, world.event_count - MAX_EVENTS)
    while number < world.last_event and world.events[number % MAX_EVENTS].step < step:
        number += 1
    ear.next_step, ear.next_event, ear.level_event = step, number, world.first_level_event


@inline
def _hear_event(ear: Ear, bank: Bank, listener: Entity, head: Head, number: Long) -> None:
    event = listener.world.events[number % MAX_EVENTS]
    source = listener.world.entities[event.slot]
    stays = not event.slot or source.hidden or source.solid == Solid.BRUSH
    anchor = Anchor.PLACE if stays else Anchor.ENTITY
    if event.kind == EventKind.SOUND:
        is_for_all = event.falloff == Falloff.NONE or event.code & THROUGH_WALLS != 0
        if is_for_all or source == listener or is_told(listener, event.origin, Reach.HEARING):
            sound, channel = _key(bank, event.text, source), event.code & ~THROUGH_WALLS
            onset = Onset(
                sound, event.slot, anchor, event.origin, channel, event.volume, event.falloff, 0
            )
            start_voice(ear, bank, listener, head, onset)
        return
    is_rail = event.kind == EventKind.EFFECT and event.code == Effect.RAIL_TRAIL
    is_silenced = event.kind == EventKind.PLAYER_FLASH and event.code & Flash.SILENCED != 0
    place, volume = event.vector if is_rail else event.origin, SILENCED_VOLUME if is_silenced else 1
    for cue in _cues_of(event, source).cues:
        if source == listener or is_told(listener, event.origin, cue.reach):
            sound = _key(bank, cue.paths[_draw(number, cue.delay) % len(cue.paths)], source)
            onset = Onset(
                sound, event.slot, anchor, place, cue.channel, volume, cue.falloff, cue.delay
            )
            start_voice(ear, bank, listener, head, onset)


@inline
def _cues_of(event: Event, source: Entity) -> Cues:
    match event.kind:
        case EventKind.PLAYER_FLASH:
            return PLAYER_FLASHES.by_code[event.code & ~Flash.SILENCED]
        case EventKind.MONSTER_FLASH:
            return MONSTER_FLASHES.by_code[event.code]
        case EventKind.EFFECT:
            is_mute = event.code == Effect.SPLASH and event.colour != Splash.SPARKS
            return SILENCE if is_mute else EFFECTS.by_code[event.code]
        case EventKind.SIGNAL:
            is_replaced = source.signal_step == event.step and source.signal != event.code
            return SILENCE if is_replaced else SIGNALS.by_code[event.code]
    return SILENCE


@rule
def _key(bank: Bank, path: str, source: Entity) -> Long:
    """A player's model may have its own version of a sound, under both their keys together."""
    if source.player and path:
        own = key_of(path) ^ key_of(source.player.carried.profile.model)
        if bank.clip(own).length:
            return own
    return key_of(path)


@inline
def _draw(number: Long, delay: int) -> Long:
    """Stands in for a random draw, which must not come from the game's own stream."""
    mixed = (number + (delay << 40) + 1) * 0x9E3779B97F4A7C15
    return (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 >> 40 & 0xFFFFFF
