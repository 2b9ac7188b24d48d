"""The `status` observation: what a player knows of itself, in the game's own units."""

from typing import Annotated

import numpy as np

from ..engine.angles import basis_of
from ..engine.geometry import Vec3, clamp
from ..game.combat.armor import armor_worn, power_armor_in_use
from ..game.players.poses import is_ducked
from ..game.state import Entity, ItemId
from ..jit import Array, Struct, inline, rule

WEAPONS = tuple(item for item in ItemId if ItemId.BLASTER <= item <= ItemId.BFG10K)
AMMO = (ItemId.SHELLS, ItemId.BULLETS, ItemId.CELLS, ItemId.ROCKETS, ItemId.SLUGS, ItemId.GRENADES)

# Each field's least and greatest value, in the order of `Status`. Values are clipped to them.
BOUNDS = {
    "health": (0, 500),
    "armor": (0, 500),
    "ammo": (0, 300),
    "weapon": (0, 64),
    "forward_speed": (-2000, 2000),
    "right_speed": (-2000, 2000),
    "up_speed": (-2000, 2000),
    "pitch": (-90, 90),
    "on_ground": (0, 1),
    "crouched": (0, 1),
    "water_level": (0, 3),
    "power_armor": (0, 1),
    "quad_seconds": (0, 120),
    "invulnerable_seconds": (0, 120),
    "powerups": (0, 20),
    "keys": (0, 20),
    **{item.name.lower(): (0, 300) for item in AMMO},
    **{f"has_{item.name.lower()}": (0, 1) for item in WEAPONS},
}
LEAST, GREATEST = np.array(list(BOUNDS.values()), np.float32).T.copy()


class Status(Struct):
    values: Annotated[Array[float], len(BOUNDS)]


@rule
def write_status(self: Entity, status: Status) -> None:
    player, inventory, values = self.player, self.player.carried.inventory, status.values
    weapon, worn = player.carried.weapon, armor_worn(self).index
    heading = basis_of(Vec3(0, player.aim.y, 0))
    at = 0
    for value in (
        float(self.health),
        float(inventory[worn] if worn else 0),
        float(inventory[player.ammo] if player.ammo else 0),
        float(weapon.index - ItemId.BLASTER + 1),
        self.velocity.dot(heading.forward),
        self.velocity.dot(heading.right),
        self.velocity.z,
        0 - player.aim.x,
        float(bool(self.ground)),
        float(is_ducked(self)),
        float(self.water_level),
        float(power_armor_in_use(self)),
        (player.quad_until - self.world.frame) / 10,
        (player.invulnerable_until - self.world.frame) / 10,
        _total(inventory, ItemId.QUAD_DAMAGE, ItemId.ENVIRONMENT_SUIT),
        _total(inventory, ItemId.DATA_CD, ItemId.AIRSTRIKE_MARKER),
    ):
        values[at], at = value, at + 1
    for index in AMMO:
        values[at], at = inventory[index], at + 1
    for index in WEAPONS:
        values[at], at = inventory[index], at + 1
    for at in range(len(values)):
        values[at] = clamp(values[at], LEAST[at], GREATEST[at])


@inline
def _total(inventory: Array[int], first: int, last: int) -> float:
    total = 0
    for index in range(first, last + 1):
        total += inventory[index]
    return total
