"""A monster's blow."""

from ...engine.contents import Mask
from ...engine.geometry import ZERO
from ...jit import rule
from ..state import Cause, Entity, Hit, Quality
from ..traces import trace_line
from .damage import hurt

REACH = 80


@rule
def strike(self: Entity, side: float, height: float, strength: int, kick: int) -> bool:
    """Strike the enemy, `side` to the right of centre. Returns whether the blow landed."""
    enemy, way = self.enemy, self.enemy.origin - self.origin
    distance = way.length()
    if not enemy or distance > REACH:
        return False
    if self.box.mins.x < side < self.box.maxs.x:
        distance -= enemy.box.maxs.x
    else:
        side = enemy.box.mins.x if side < 0 else enemy.box.maxs.x
    # Quirk: the way is not normalised, so this line runs far past the enemy.
    trace = trace_line(self.origin, self.origin + way * distance, Mask.SHOT, self)
    victim = trace.entity
    if trace.fraction < 1:
        if not victim.damageable:
            return False
        victim = enemy if victim.is_creature() else victim
    basis = self.basis()
    point = self.origin + basis.forward * distance + basis.right * side + basis.up * height
    hit = Hit(
        self, self, Cause.MELEE, strength, point, int(kick / 2), point - enemy.origin, ZERO,
        Quality.NO_PUSH,
    )  # fmt: skip
    hurt(victim, hit)
    if not victim.is_creature():
        return False
    enemy = self.enemy
    enemy.velocity += (enemy.linked_centre() - point).unit() * kick
    if enemy.velocity.z > 0:
        enemy.leave_ground()
    return True
