"""What console commands do. `console.py` reads their text."""

from ...jit import inline, rule
from ..classes import set_up
from ..combat.damage import FATAL
from ..items.placing import touch_item
from ..items.taking import PLENTY, add_ammo
from ..items.using import NOTHING_SELECTED, check_selection, step_selection
from ..report import tell
from ..slots import allot, free
from ..state import (
    INVENTORY_SIZE,
    NO_CONTACT,
    Cause,
    Entity,
    EventKind,
    Flag,
    Hit,
    Item,
    ItemId,
    Mode,
    MoveType,
    Priority,
    Screen,
    Trait,
)
from . import poses, spectators
from .death import die

GESTURE_NAMES = ("flipoff", "salute", "taunt", "wave", "point")
KILL_DELAY = 5  # seconds after a respawn


@rule
def use(self: Entity, item: Item) -> None:
    if not item.use:
        tell(self, "Item is not usable.")
    elif _has(self, item):
        item.use(self, item)


@rule
def drop(self: Entity, item: Item) -> None:
    if not item.drop or self.world.campaign.undroppable >> item.index & 1:
        tell(self, "Item is not dropable.")
    elif _has(self, item):
        item.drop(self, item)


@rule
def use_selected(self: Entity) -> None:
    if item := _selected(self, "No item to use."):
        use(self, item)


@rule
def drop_selected(self: Entity) -> None:
    if item := _selected(self, "No item to drop."):
        drop(self, item)


@rule
def select_next(self: Entity, step: int, traits: Trait) -> None:
    if self.player.chased:
        spectators.chase_next(self, step)
    else:
        step_selection(self, step, traits)


@rule
def cycle_weapon(self: Entity, step: int) -> None:
    """Quirk: it uses every other weapon, going the opposite way, and the last accepted wins."""
    carried = self.player.carried
    for distance in range(1, INVENTORY_SIZE if carried.weapon else 0):
        item = self.world.item((carried.weapon.index - step * distance) % INVENTORY_SIZE)
        if item.use and Trait.WEAPON in item.traits and carried.inventory[item.index]:
            item.use(self, item)


@rule
def use_last_weapon(self: Entity) -> None:
    carried = self.player.carried
    if carried.weapon and carried.last_weapon and carried.inventory[carried.last_weapon.index]:
        use(self, carried.last_weapon)


@rule
def kill(self: Entity) -> None:
    world = self.world
    if world.time - self.player.respawn_time < KILL_DELAY:
        return
    if self.health > 0:
        event = world.report(EventKind.KILL, self)
        event.other, event.code, event.number = self.slot, Cause.SUICIDE, 1
        event.subject = event.object = self.classname
    self.flags &= ~Flag.GOD
    self.health, world.campaign.last_cause = 0, Cause.SUICIDE
    die(self, Hit(self, self, Cause.SUICIDE, FATAL, self.origin))


@rule
def gesture(self: Entity, number: int) -> None:
    if not poses.is_ducked(self) and self.player.priority <= Priority.GESTURE:
        number = number if 0 <= number < len(GESTURE_NAMES) else len(GESTURE_NAMES) - 1
        poses.strike_pose(self, poses.GESTURES[number])
        tell(self, GESTURE_NAMES[number])


@rule
def toggle_screen(self: Entity, screen: Screen) -> None:
    world, player = self.world, self.player
    screen = Screen.SCORES if screen == Screen.HELP and world.deathmatch else screen
    unread = screen == Screen.HELP and player.carried.help_seen != world.campaign.help_count
    unavailable = screen == Screen.SCORES and world.settings.mode == Mode.SINGLE
    player.screen = (
        Screen.NONE if unavailable or (player.screen == screen and not unread) else screen
    )
    if player.screen == Screen.HELP:
        player.carried.help_alert = 0


@rule
def toggle_flag(self: Entity, flag: Flag, name: str) -> None:
    self.flags ^= flag
    tell(self, "{subject} ON" if flag in self.flags else "{subject} OFF", name)


@rule
def toggle_noclip(self: Entity) -> None:
    was_on = self.move_type == MoveType.NOCLIP
    self.move_type = MoveType.WALK if was_on else MoveType.NOCLIP
    tell(self, "noclip OFF" if was_on else "noclip ON")


@rule
def give_weapons(self: Entity) -> None:
    for item in self.world.catalogue.items:
        if item.take and Trait.WEAPON in item.traits:
            self.player.carried.inventory[item.index] += 1


@rule
def give_ammo(self: Entity) -> None:
    for item in self.world.catalogue.items:
        if Trait.AMMO in item.traits:
            add_ammo(self, item, PLENTY)


@rule
def give_armor(self: Entity) -> None:
    inventory = self.player.carried.inventory
    inventory[ItemId.JACKET_ARMOR] = inventory[ItemId.COMBAT_ARMOR] = 0
    inventory[ItemId.BODY_ARMOR] = 200


@rule
def give_all(self: Entity) -> None:
    self.health = self.max_health
    give_weapons(self)
    give_ammo(self)
    give_armor(self)
    give_item(self, self.world.item(ItemId.POWER_SHIELD))
    for item in self.world.catalogue.items:
        if item.take and not item.traits & (Trait.ARMOR | Trait.WEAPON | Trait.AMMO):
            self.player.carried.inventory[item.index] = 1


@rule
def give_item(self: Entity, item: Item) -> None:
    """As if the player had walked into one."""
    gift = allot(self.world, item.classname)
    set_up(gift)
    touch_item(gift, self, NO_CONTACT)
    if gift.in_use:
        free(gift)


@inline
def _has(self: Entity, item: Item) -> bool:
    if not self.player.carried.inventory[item.index]:
        tell(self, "Out of item: {subject}", item.name)
        return False
    return True


@inline
def _selected(self: Entity, complaint: str) -> Item:
    check_selection(self)
    selected = self.player.carried.selected
    if selected == NOTHING_SELECTED:
        tell(self, complaint)
    return self.world.item(max(selected, 0))
