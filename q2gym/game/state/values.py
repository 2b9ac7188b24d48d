"""What entities are told when they are touched or hurt."""

from __future__ import annotations

from enum import IntFlag
from typing import TYPE_CHECKING

from ...engine.geometry import ZERO, Vec3
from ...jit import Unsigned, Value, inline
from .events import Cause

if TYPE_CHECKING:
    from .entity import Entity


class Contact(Value):
    """The surface that a mover ran into. The one who is run into gets `NO_CONTACT`."""

    normal: Vec3
    surface: Unsigned
    known: bool = True


NO_CONTACT = Contact(ZERO, 0, known=False)


class Quality(IntFlag):
    PLAIN = 0
    SPLASH = 0x1  # no bonus for surprise
    PIERCING = 0x2  # no armour helps
    ENERGY = 0x4
    NO_PUSH = 0x8
    BULLET = 0x10
    UNSTOPPABLE = 0x20  # god mode and invulnerability do not help


class Hit(Value):
    inflictor: Entity  # what struck
    attacker: Entity  # who gets the credit
    cause: Cause
    damage: int
    point: Vec3
    knockback: int = 0
    direction: Vec3 = ZERO
    normal: Vec3 = ZERO
    quality: Quality = Quality.PLAIN

    @inline
    def with_damage(self, damage: int) -> Hit:
        return Hit(
            self.inflictor, self.attacker, self.cause, damage, self.point, self.knockback,
            self.direction, self.normal, self.quality,
        )  # fmt: skip
