"""How each player stands: what tasks are judged by, and what a centralised critic sees."""

from typing import Annotated

import numpy as np

from ..engine.geometry import clamp
from ..game.combat.armor import armor_worn
from ..game.state import Entity, ItemId
from ..jit import Array, Struct, rule

# Each field's least and greatest value, in the order in which they are written.
BOUNDS = {
    **dict.fromkeys(("x", "y", "z"), (-4096, 4096)),
    **dict.fromkeys(("x_speed", "y_speed", "z_speed"), (-4096, 4096)),
    "health": (0, 1000),
    "monsters_left": (0, 1024),
    "present": (0, 1),
    "pitch": (-90, 90),
    "yaw": (-180, 180),
    "armor": (0, 1000),
    "weapon": (0, 64),
    "ammo": (0, 1000),
    "score": (-1000, 10_000),
    "seconds": (0, 36_000),
}
LEAST, GREATEST = np.array(list(BOUNDS.values()), np.float32).T.copy()


class Standing(Struct):
    values: Annotated[Array[float], len(BOUNDS)]


@rule
def write_standing(self: Entity, standing: Standing) -> None:
    """An empty slot's is all zero."""
    standing.clear()
    if not self.in_use:
        return
    world, player, worn, at = self.world, self.player, armor_worn(self).index, 0
    inventory = player.carried.inventory
    for value in (
        self.origin.x,
        self.origin.y,
        self.origin.z,
        self.velocity.x,
        self.velocity.y,
        self.velocity.z,
        float(self.health),
        float(world.monsters.total - world.monsters.found),
        1.0,
        0 - player.aim.x,
        player.aim.y - 360 if player.aim.y > 180 else player.aim.y,
        float(inventory[worn] if worn else 0),
        float(player.carried.weapon.index - ItemId.BLASTER + 1),
        float(inventory[player.ammo] if player.ammo else 0),
        float(player.score),
        world.time,
    ):
        standing.values[at], at = clamp(value, LEAST[at], GREATEST[at]), at + 1
