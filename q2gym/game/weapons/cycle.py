"""A weapon takes one step a frame: up, idle, through its firing frames, and down again."""

from ...jit import inline, rule
from ..players import poses
from ..report import sound, tell
from ..state import PLAYER_MODEL, Button, Channel, Entity, Item, ItemId, Phase, Player, Weapon
from . import hand_grenade

NO_ITEM = Item.blank()
# What a player who runs dry changes to, best first.
FALLBACKS = (
    ItemId.RAILGUN,
    ItemId.HYPERBLASTER,
    ItemId.CHAINGUN,
    ItemId.MACHINEGUN,
    ItemId.SUPER_SHOTGUN,
    ItemId.SHOTGUN,
)
HOLSTER_FRAMES = 4  # the body's animation ends with the weapon's


@rule
def step_weapon(self: Entity) -> None:
    world, player = self.world, self.player
    if self.health < 1:
        player.pending_weapon = NO_ITEM
        switch_weapon(self)
    if player.carried.weapon:
        world.campaign.quad_noted = player.quad_until > world.frame
        player.silenced = player.silencer_shots != 0
        player.carried.weapon.weapon.step(self)


@rule
def step_gun(self: Entity) -> None:
    """The step of every weapon but the hand grenade."""
    player = self.player
    weapon = player.carried.weapon.weapon
    if self.dead or self.model != PLAYER_MODEL:
        return
    if player.phase == Phase.LOWERING:
        _lower(self, weapon)
    elif player.phase == Phase.RAISING:
        if player.gun_frame == weapon.last_raising:
            player.phase, player.gun_frame = Phase.READY, weapon.last_firing + 1
        else:
            player.gun_frame += 1
    else:
        if player.phase == Phase.READY:
            _stand_ready(self, weapon)
        if player.phase == Phase.FIRING:
            _fire(self, weapon)


@rule
def select_weapon(self: Entity, item: Item) -> None:
    carried, weapon = self.player.carried, item.weapon
    if item == carried.weapon:
        return
    rounds, ammo = carried.inventory[weapon.ammo], self.world.item(weapon.ammo)
    if not ammo or ammo == item or rounds >= weapon.ammo_per_shot:
        self.player.pending_weapon = item
    elif rounds:
        tell(self, "Not enough {subject} for {object}.", ammo.name, item.name)
    else:
        tell(self, "No {subject} for {object}.", ammo.name, item.name)


@rule
def switch_weapon(self: Entity) -> None:
    """Take up the pending weapon, which may be none."""
    player, carried = self.player, self.player.carried
    if player.grenade_deadline:  # quirk: it is set for a second after a throw too
        player.grenade_deadline, player.weapon_sound = self.world.time, ""
        hand_grenade.throw(self, held_too_long=False)
        player.grenade_deadline = 0
    carried.last_weapon, carried.weapon = carried.weapon, player.pending_weapon
    weapon = carried.weapon.weapon
    player.pending_weapon, player.climb = NO_ITEM, 0
    player.ammo, player.view_model = weapon.ammo, weapon.view_model
    if self.model == PLAYER_MODEL:
        self.skin = self.slot - 1 + 256 * weapon.held_model
    if weapon:
        player.phase, player.gun_frame = Phase.RAISING, 0
        poses.strike_pose(self, poses.DRAW)


@rule
def dry_fire(self: Entity) -> None:
    world, inventory = self.world, self.player.carried.inventory
    if world.time >= self.pain_until:
        sound(self, "weapons/noammo.wav", Channel.VOICE)
        self.pain_until = world.after(1)
    self.player.pending_weapon = world.item(ItemId.BLASTER)
    for index in FALLBACKS:
        weapon = world.item(index).weapon
        if inventory[index] and inventory[weapon.ammo] >= weapon.ammo_per_shot:
            self.player.pending_weapon = world.item(index)
            return


@inline
def rounds_left(player: Player) -> int:
    return player.carried.inventory[player.ammo]


@inline
def holds_trigger(player: Player) -> bool:
    return Button.ATTACK in player.buttons


@inline
def pull_trigger(player: Player) -> bool:
    """Whether attack is held or was tapped. A tap counts once."""
    pulled = Button.ATTACK in player.buttons | player.pressed
    player.pressed &= ~Button.ATTACK
    return pulled


@rule
def lingers(self: Entity, weapon: Weapon) -> bool:
    """At a few idle frames the weapon mostly rests."""
    for frame in weapon.pause_frames:
        if frame == self.player.gun_frame:
            return self.world.roll() & 15 != 0
    return False


@inline
def _lower(self: Entity, weapon: Weapon) -> None:
    frames_left = weapon.last_lowering - self.player.gun_frame
    if frames_left == 0:
        switch_weapon(self)
        return
    if frames_left == HOLSTER_FRAMES:
        poses.strike_pose(self, poses.HOLSTER)
    self.player.gun_frame += 1


@inline
def _stand_ready(self: Entity, weapon: Weapon) -> None:
    player = self.player
    if player.pending_weapon:
        player.phase, player.gun_frame = Phase.LOWERING, weapon.last_idle + 1
        if weapon.last_lowering - player.gun_frame < HOLSTER_FRAMES:
            poses.strike_pose(self, poses.HOLSTER)
    elif pull_trigger(player):
        if not player.ammo or rounds_left(player) >= weapon.ammo_per_shot:
            player.phase, player.gun_frame = Phase.FIRING, weapon.last_raising + 1
            poses.strike_pose(self, poses.ATTACK)
        else:
            dry_fire(self)
    elif player.gun_frame == weapon.last_idle:
        player.gun_frame = weapon.last_firing + 1
    elif not lingers(self, weapon):
        player.gun_frame += 1


@inline
def _fire(self: Entity, weapon: Weapon) -> None:
    player, acts = self.player, False
    for frame in weapon.action_frames:
        acts |= frame == player.gun_frame
    if acts and weapon.action:
        if player.quad_until > self.world.frame:
            sound(self, "items/damage3.wav", Channel.ITEM)
        weapon.action(self)
    else:
        player.gun_frame += 1
    if player.gun_frame == weapon.last_firing + 2:
        player.phase = Phase.READY
