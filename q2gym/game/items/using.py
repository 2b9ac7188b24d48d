"""Using and dropping what is in the inventory, and the selection that points into it."""

from ...jit import inline, rule
from ..report import sound, tell
from ..slots import free
from ..state import INVENTORY_SIZE, Channel, Entity, Flag, Item, ItemId, MatchFlag, Trait
from .placing import throw_item

POWER_FRAMES = 300
SILENCER_SHOTS = 30
NOTHING_SELECTED = -1


@rule
def use_quad(self: Entity, item: Item) -> None:
    start_quad(self, item, POWER_FRAMES)


@rule
def start_quad(self: Entity, item: Item, frames: int) -> None:
    self.player.quad_until = _consume(self, item, self.player.quad_until, frames)
    sound(self, "items/damage.wav", Channel.ITEM)


@rule
def use_invulnerability(self: Entity, item: Item) -> None:
    self.player.invulnerable_until = _consume(self, item, self.player.invulnerable_until)
    sound(self, "items/protect.wav", Channel.ITEM)


@rule
def use_rebreather(self: Entity, item: Item) -> None:
    self.player.rebreather_until = _consume(self, item, self.player.rebreather_until)


@rule
def use_suit(self: Entity, item: Item) -> None:
    self.player.suit_until = _consume(self, item, self.player.suit_until)


@rule
def use_silencer(self: Entity, item: Item) -> None:
    remove(self, item, 1)
    self.player.silencer_shots += SILENCER_SHOTS


@rule
def toggle_power_armor(self: Entity, item: Item) -> None:
    if Flag.POWER_ARMOR in self.flags:
        self.flags &= ~Flag.POWER_ARMOR
        sound(self, "misc/power2.wav", Channel.AUTO)
    elif self.player.carried.inventory[ItemId.CELLS]:
        self.flags |= Flag.POWER_ARMOR
        sound(self, "misc/power1.wav", Channel.AUTO)
    else:
        tell(self, "No cells for power armor.")


@rule
def drop_one(self: Entity, item: Item) -> None:
    throw_item(self, item)
    remove(self, item, 1)


@rule
def drop_power_armor(self: Entity, item: Item) -> None:
    if Flag.POWER_ARMOR in self.flags and self.player.carried.inventory[item.index] == 1:
        toggle_power_armor(self, item)
    drop_one(self, item)


@rule
def drop_weapon(self: Entity, item: Item) -> None:
    carried = self.player.carried
    if self.world.has(MatchFlag.WEAPONS_STAY):
        return
    if item in (carried.weapon, self.player.pending_weapon) and carried.inventory[item.index] == 1:
        tell(self, "Can't drop current weapon")
        return
    throw_item(self, item)
    carried.inventory[item.index] -= 1


@rule
def drop_ammo(self: Entity, item: Item) -> None:
    carried, box = self.player.carried, throw_item(self, item)
    box.count = min(item.quantity, carried.inventory[item.index])
    if item == carried.weapon and box.count >= carried.inventory[item.index]:
        tell(self, "Can't drop current weapon")
        free(box)
    else:
        remove(self, item, box.count)


@rule
def remove(self: Entity, item: Item, count: int) -> None:
    self.player.carried.inventory[item.index] -= count
    check_selection(self)


@rule
def step_selection(self: Entity, step: int, traits: Trait) -> None:
    """Select the next usable item up (1) or down (-1) that has all the traits."""
    carried = self.player.carried
    for distance in range(1, INVENTORY_SIZE + 1):
        item = self.world.item((carried.selected + step * distance) % INVENTORY_SIZE)
        if item.use and carried.inventory[item.index] and traits in item.traits:
            carried.selected = item.index
            return
    carried.selected = NOTHING_SELECTED


@rule
def check_selection(self: Entity) -> None:
    carried = self.player.carried
    if carried.selected != NOTHING_SELECTED and not carried.inventory[carried.selected]:
        step_selection(self, 1, Trait.NONE)


@inline
def _consume(self: Entity, item: Item, until: int, frames: int = POWER_FRAMES) -> int:
    """Use one up, and return the frame at which its power now ends."""
    remove(self, item, 1)
    return max(until, self.world.frame) + frames
