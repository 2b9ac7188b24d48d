"""Asking a monster's species how it stands, walks or runs."""

from collections.abc import Callable

from ...jit import inline, rule
from ..state import Entity, Urge


@inline
def perform(self: Entity, reaction: Callable[[Entity], None] | None) -> None:
    if reaction:
        reaction(self)


@rule
def stand(self: Entity) -> None:
    perform(self, self.species.stand)


@rule
def walk(self: Entity) -> None:
    perform(self, self.species.walk)


@rule
def run(self: Entity) -> None:
    perform(self, self.species.run)


@rule
def idle(self: Entity) -> None:
    perform(self, self.species.idle)


@rule
def stand_until(self: Entity, time: float) -> None:
    self.mind.pause_until = time
    stand(self)


@inline
def stands_ground(self: Entity) -> bool:
    return Urge.STANDING_GROUND in self.mind.urges
