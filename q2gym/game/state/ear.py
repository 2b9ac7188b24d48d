"""What a player is hearing. The game never reads it: it is here so that a snapshot has it."""

from enum import IntEnum
from typing import Annotated

from ...jit import Array, Byte, Long, Short, Struct

VOICE_COUNT = 32


class Anchor(IntEnum):
    """What a voice comes from."""

    PLACE = 0
    ENTITY = 1  # which it follows
    LOOPS = 2  # all the entities that carry its sound


class Voice(Struct):
    """One sound that is playing, in 32 bytes. Gains and the volume run from 0 to 255."""

    sound: Long  # its key in a bank, or 0 if the voice is free
    age: int  # milliseconds, at the start of the frame; below 0 while it is delayed
    place: Annotated[Array[Short], 3]
    slot: Short
    anchor: Byte
    channel: Byte
    volume: Byte
    falloff: Byte  # in 64ths
    cut_at: Byte  # milliseconds into the frame, or 0 if nothing cuts it off
    old_left: Byte  # the gains glide from these to the next two during the frame
    old_right: Byte
    left: Byte
    right: Byte


class Ear(Struct):
    next_step: int  # the voices are those of the step before this one
    next_event: Long
    level_event: Long  # the world's `first_level_event`, which tells one level from the next
    voices: Annotated[Array[Voice], VOICE_COUNT]
