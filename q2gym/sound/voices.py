"""A listener's 32 voices: which sound gets one, how loud it is, and when it ends."""

from ..engine.geometry import Vec3, clamp
from ..game.state import Anchor, Channel, Ear, Entity, Falloff, Voice
from ..jit import Long, Value, inline, key_of, rule
from .bank import FRAME, NO_LOOP, Bank
from .placing import STATIC_RANGE, Gains, Head, is_shown

FULL, FALLOFF_STEPS = 255, 64
FOR_EVER = 1 << 30  # milliseconds; twelve days, after which even a sound with a loop cue ends
UNMODELLED_RANGE = 400  # units; a client is told of nothing farther that has no model
NONE = -1


class Onset(Value):
    """A sound that is about to start."""

    sound: Long
    slot: int
    anchor: Anchor
    place: Vec3
    channel: int
    volume: float
    falloff: float
    delay: int


@rule
def age_voices(ear: Ear, bank: Bank) -> None:
    """Go on to the next frame. A voice that has fallen silent ends for good."""
    for voice in ear.voices:
        if not voice.sound:
            continue
        voice.age += FRAME
        if _samples_left(voice, bank) <= 0 or not (voice.left or voice.right):
            voice.clear()
        voice.old_left, voice.old_right = voice.left, voice.right


@rule
def place_voices(ear: Ear, listener: Entity, head: Head) -> None:
    for voice in ear.voices:
        if voice.sound and voice.anchor != Anchor.LOOPS:
            _place(voice, listener, head)


@rule
def start_voice(ear: Ear, bank: Bank, listener: Entity, head: Head, onset: Onset) -> None:
    if not bank.clip(onset.sound).length:
        return
    number = _cut_off(ear, onset)
    if number == NONE:
        number = _spare_voice(ear, bank, listener.slot, onset.slot)
    if number == NONE:
        return
    voice = ear.voices[number]
    voice.clear()
    voice.sound, voice.slot, voice.anchor = onset.sound, onset.slot, onset.anchor
    voice.channel, voice.age = onset.channel, -onset.delay
    voice.volume = int(clamp(onset.volume, 0, 1) * FULL)
    voice.falloff = int(clamp(onset.falloff * FALLOFF_STEPS, 0, FULL))
    _move(voice, onset.place)
    _place(voice, listener, head)
    voice.old_left, voice.old_right = voice.left, voice.right
    if not (voice.left or voice.right):
        voice.clear()


@rule
def gather_loops(ear: Ear, bank: Bank, listener: Entity, head: Head) -> None:
    """All entities with the same loop share a voice. One that none carries any more fades out."""
    for voice in ear.voices:
        if voice.anchor == Anchor.LOOPS:
            voice.age = voice.left = voice.right = 0
    world = listener.world
    for slot in range(1, world.slot_count):
        entity = world.entities[slot]
        if entity.loop_sound and _is_in_earshot(entity, listener, head):
            # Quirk: the origin of most doors and lifts is near the map's (0, 0, 0).
            gains = head.gains(entity.origin, Falloff.STATIC)
            _add_loop(ear, bank, listener, key_of(entity.loop_sound), gains)


@inline
def _is_in_earshot(entity: Entity, listener: Entity, head: Head) -> bool:
    if entity == listener:
        return True
    reach = STATIC_RANGE if entity.model or entity.brush_model else UNMODELLED_RANGE
    is_near = entity.in_use and not entity.hidden and (entity.origin - head.eye).length() <= reach
    return is_near and is_shown(entity, head.eye)


@inline
def _add_loop(ear: Ear, bank: Bank, listener: Entity, sound: Long, gains: Gains) -> None:
    number = NONE
    for each in range(len(ear.voices)):
        if ear.voices[each].sound == sound and ear.voices[each].anchor == Anchor.LOOPS:
            number = each
    if number == NONE:
        if not bank.clip(sound).length:
            return
        if (number := _spare_voice(ear, bank, listener.slot, 0)) == NONE:
            return
        ear.voices[number].clear()
    voice = ear.voices[number]
    voice.sound, voice.anchor = sound, Anchor.LOOPS
    voice.left = min(voice.left + _rounded(gains.left * FULL), FULL)
    voice.right = min(voice.right + _rounded(gains.right * FULL), FULL)


@inline
def _cut_off(ear: Ear, onset: Onset) -> int:
    """End what plays on the same entity and channel. The result is its voice, if that is free."""
    if onset.channel != Channel.AUTO:
        for number in range(len(ear.voices)):
            voice = ear.voices[number]
            if voice.slot == onset.slot and voice.channel == onset.channel and not voice.cut_at:
                if not onset.delay:
                    return number
                voice.cut_at = onset.delay
    return NONE


@rule
def _spare_voice(ear: Ear, bank: Bank, listener: int, source: int) -> int:
    """A free one, or the one nearest to its end. Only the listener may take its own."""
    best, least = NONE, bank.samples_in(FOR_EVER) + 1
    for number in range(len(ear.voices)):
        voice = ear.voices[number]
        if not voice.sound:
            return number
        if (voice.slot != listener or source == listener) and _samples_left(voice, bank) < least:
            best, least = number, _samples_left(voice, bank)
    return best


@inline
def _samples_left(voice: Voice, bank: Bank) -> Long:
    clip = bank.clip(voice.sound)
    if voice.cut_at or not clip.length:
        return 0
    if voice.anchor == Anchor.LOOPS or clip.loop_start != NO_LOOP:
        return bank.samples_in(FOR_EVER - max(voice.age, 0))
    return clip.length - bank.samples_in(voice.age)


@rule
def _place(voice: Voice, listener: Entity, head: Head) -> None:
    source = listener.world.entities[voice.slot]
    if voice.anchor == Anchor.ENTITY and source.in_use:
        _move(voice, source.origin)
    place = Vec3(voice.place[0], voice.place[1], voice.place[2])
    gains = Gains(1, 1) if source == listener else head.gains(place, voice.falloff / FALLOFF_STEPS)
    voice.left = _rounded(gains.left * voice.volume)
    voice.right = _rounded(gains.right * voice.volume)


@inline
def _rounded(gain: float) -> int:
    return int(gain + 0.5)


@inline
def _move(voice: Voice, place: Vec3) -> None:
    for axis in range(3):
        voice.place[axis] = int(clamp(place.along(axis), -32767, 32767))
