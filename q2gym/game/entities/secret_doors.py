"""A secret door slides aside, then back, and returns the same way."""

from ...engine.geometry import ZERO
from ...jit import inline, rule
from ..classes import entity_class
from ..state import Entity, Hit
from . import movers
from .doors import answer_touches, set_portals

ALWAYS_SHOOTABLE, FIRST_LEFT, FIRST_DOWN = 1, 2, 4
SPEED = 50
PAUSE = 1  # seconds, at the corner


@entity_class("func_door_secret", brush=True)
def secret_door(self: Entity) -> None:
    """angles, dmg (2), wait (5), message."""
    movers.become_brush(self)
    movers.set_pace(self, SPEED)
    basis, self.angles = self.basis(), ZERO
    if self.has(FIRST_DOWN):
        aside = basis.up * -abs(basis.up.dot(self.size))
    else:
        aside = basis.right * (
            abs(basis.right.dot(self.size)) * (-1 if self.has(FIRST_LEFT) else 1)
        )
    self.mover.home = corner = self.origin + aside
    self.mover.far = corner + basis.forward * abs(basis.forward.dot(self.size))
    self.classname, self.dmg, self.wait = "func_door", self.dmg or 2, self.wait or 5
    self.use, self.blocked, self.die = _use, movers.crush_now_and_then, _shot
    _arm(self)
    answer_touches(self)
    self.link()


@inline
def _arm(self: Entity) -> None:
    if not self.targetname or self.has(ALWAYS_SHOOTABLE):
        self.health, self.damageable = 0, True


@rule
def _shot(self: Entity, hit: Hit) -> None:
    self.damageable = False
    _use(self, hit.attacker, hit.attacker)


@rule
def _use(self: Entity, user: Entity, activator: Entity) -> None:
    if self.origin == ZERO:  # quirk: if rounding leaves it elsewhere, it never opens again
        movers.travel(self, self.mover.home, _pause_opening)
        set_portals(self, True)


@rule
def _pause_opening(self: Entity) -> None:
    self.schedule(_slide_back, PAUSE)


@rule
def _slide_back(self: Entity) -> None:
    movers.travel(self, self.mover.far, _opened)


@rule
def _opened(self: Entity) -> None:
    if self.wait != -1:
        self.schedule(_slide_forward, self.wait)


@rule
def _slide_forward(self: Entity) -> None:
    movers.travel(self, self.mover.home, _pause_closing)


@rule
def _pause_closing(self: Entity) -> None:
    self.schedule(_slide_shut, PAUSE)


@rule
def _slide_shut(self: Entity) -> None:
    movers.travel(self, ZERO, _closed)


@rule
def _closed(self: Entity) -> None:
    _arm(self)
    set_portals(self, False)
