"""The status bar, and how a player's condition shows to others."""

from ...engine.contents import Contents
from ...jit import inline, rule
from ..combat.armor import armor_worn, power_armor_in_use, show_power_armor
from ..report import sound
from ..state import Channel, Drawing, Entity, Falloff, Flag, ItemId, Look
from .feedback import power_shows

ALL_SHELLS = Drawing.RED_SHELL | Drawing.GREEN_SHELL | Drawing.BLUE_SHELL
HELP_BEEPS, FRAMES_PER_BEEP = 3, 64


@rule
def update_status(self: Entity) -> None:
    world, player = self.world, self.player
    status, inventory = player.status, player.carried.inventory
    status.ammo_icon = world.item(player.ammo).icon
    status.ammo = inventory[player.ammo] if player.ammo else 0
    status.selected = player.carried.selected
    _update_armor(self)
    status.timer, status.timer_icon = 0, ""
    for until, index in (
        (player.rebreather_until, ItemId.REBREATHER),
        (player.suit_until, ItemId.ENVIRONMENT_SUIT),
        (player.invulnerable_until, ItemId.INVULNERABILITY),
        (player.quad_until, ItemId.QUAD_DAMAGE),  # the last that is active shows
    ):
        if until > world.frame:
            status.timer, status.timer_icon = (until - world.frame) // 10, world.item(index).icon


@rule
def update_appearance(self: Entity) -> None:
    world, player = self.world, self.player
    self.look, self.drawing = Look(0), Drawing(0)
    if self.health > 0:
        show_power_armor(self)
        if power_shows(player.quad_until - world.frame):
            self.look |= Look.QUAD
        if power_shows(player.invulnerable_until - world.frame):
            self.look |= Look.INVULNERABLE
        if Flag.GOD in self.flags:
            self.look |= Look.SHELL
            self.drawing |= ALL_SHELLS
    _beep_for_help(self)
    if self.water_level and self.water_contents & (Contents.LAVA | Contents.SLIME):
        self.loop_sound = "player/fry.wav"
    else:
        self.loop_sound = player.carried.weapon.weapon.hum or player.weapon_sound


@inline
def _update_armor(self: Entity) -> None:
    world, status, inventory = self.world, self.player.status, self.player.carried.inventory
    if power_armor_in_use(self) and not inventory[ItemId.CELLS]:
        self.flags &= ~Flag.POWER_ARMOR
        sound(self, "misc/power2.wav", Channel.ITEM)
    worn = armor_worn(self).index
    if power_armor_in_use(self) and (not worn or world.frame & 8):  # the two take turns
        status.armor, status.armor_icon = inventory[ItemId.CELLS], "i_powershield"
    else:
        status.armor, status.armor_icon = inventory[worn] if worn else 0, world.item(worn).icon


@inline
def _beep_for_help(self: Entity) -> None:
    world, carried = self.world, self.player.carried
    if carried.help_seen != world.campaign.help_count:
        carried.help_seen, carried.help_alert = world.campaign.help_count, 1
    if 0 < carried.help_alert <= HELP_BEEPS and world.frame % FRAMES_PER_BEEP == 0:
        carried.help_alert += 1
        sound(self, "misc/pc_up.wav", Channel.VOICE, Falloff.STATIC)
