"""A player's death, and the body that it leaves."""

import math

from ...engine.geometry import ZERO, Vec3
from ...engine.movement.state import Mode as MoveMode
from ...jit import double, inline, rule
from ..combat.gibs import become_player_head, burst_into_meat
from ..items.placing import LOST_AT_DEATH, throw_item, touch_item
from ..report import sound
from ..slots import free
from ..state import (
    BODY_COUNT,
    Channel,
    Entity,
    Flag,
    Hit,
    Item,
    ItemId,
    MatchFlag,
    MoveType,
    Screen,
    Trait,
)
from . import poses
from .obituaries import announce_death

GIB_HEALTH = -40  # below this
CORPSE_TOP = -8
DEATH_CRIES = ("*death1.wav", "*death2.wav", "*death3.wav", "*death4.wav")
DROP_SPREAD = 22.5  # degrees to each side, when two things are dropped


@rule
def die(self: Entity, hit: Hit) -> None:
    """Runs at every killing hit, on a corpse too."""
    world, player = self.world, self.player
    self.spin, self.angles, self.move_type = ZERO, Vec3(0, self.angles.y, 0), MoveType.TOSS
    self.second_model = self.loop_sound = player.weapon_sound = ""
    self.box, self.is_corpse = self.box.with_top(CORPSE_TOP), True
    if not self.dead:
        _settle_affairs(self, hit)
    player.quad_until = player.invulnerable_until = player.rebreather_until = player.suit_until = 0
    self.flags &= ~Flag.POWER_ARMOR
    if self.health < GIB_HEALTH:
        burst_into_meat(self, hit.damage)
        become_player_head(self, hit.damage)
    elif not self.dead:
        world.campaign.death_cycle = (world.campaign.death_cycle + 1) % 3
        poses.strike_pose(self, poses.DEATHS[world.campaign.death_cycle])
        sound(self, DEATH_CRIES[world.roll() % 4], Channel.VOICE)
    self.dead = True
    self.link()


@rule
def leave_body(self: Entity) -> None:
    """Quirk: the slot keeps the health, velocity, flags and ground that earlier bodies left."""
    world = self.world
    body = world.entities[world.settings.player_count + 1 + world.next_body]
    world.next_body = (world.next_body + 1) % BODY_COUNT
    self.unlink()
    body.unlink()
    body.origin, body.old_origin, body.angles = self.origin, self.old_origin, self.angles
    body.model, body.second_model, body.loop_sound = self.model, self.second_model, self.loop_sound
    body.frame, body.skin, body.look, body.drawing = self.frame, self.skin, self.look, self.drawing
    body.signal, body.signal_step = self.signal, self.signal_step
    body.hidden, body.is_corpse, body.owner = self.hidden, self.is_corpse, self.owner
    body.box, body.solid, body.mask, body.move_type = (
        self.box,
        self.solid,
        self.mask,
        self.move_type,
    )
    body.damageable, body.die = True, _destroy_body
    body.link()


@rule
def _destroy_body(body: Entity, hit: Hit) -> None:
    if body.health < GIB_HEALTH:
        burst_into_meat(body, hit.damage)
        body.origin = body.origin.raised(-48)
        become_player_head(body, hit.damage)


@inline
def _settle_affairs(self: Entity, hit: Hit) -> None:
    world, player = self.world, self.player
    player.respawn_time, player.move.mode = world.after(1), MoveMode.DEAD
    player.killer_yaw = _yaw_of_killer(self, hit)
    announce_death(self, hit.attacker)
    if world.deathmatch:
        _drop_possessions(self)
        player.screen = Screen.NONE if player.screen == Screen.SCORES else Screen.SCORES
    for item in world.catalogue.items:
        if world.coop and Trait.KEY in item.traits:
            player.on_entry.inventory[item.index] = player.carried.inventory[item.index]
    player.carried.inventory.clear()


@inline
def _yaw_of_killer(self: Entity, hit: Hit) -> float:
    for killer in (hit.attacker, hit.inflictor):
        if killer and killer not in (self, self.world.worldspawn):
            way = killer.origin - self.origin
            yaw = float(180 / math.pi * math.atan2(way.y, way.x)) if way.x or way.y else 0
            return yaw + 360 if yaw < 0 else yaw
    return self.angles.y


@inline
def _drop_possessions(self: Entity) -> None:
    world, player = self.world, self.player
    drops_weapon = bool(player.carried.weapon) and player.carried.inventory[player.ammo] != 0
    drops_quad = world.has(MatchFlag.DROP_QUAD) and player.quad_until > world.frame + 10
    spread = DROP_SPREAD if drops_weapon and drops_quad else 0
    if drops_weapon:
        _throw_aside(self, player.carried.weapon, -spread).spawnflags = LOST_AT_DEATH
    if drops_quad:
        quad = _throw_aside(self, world.item(ItemId.QUAD_DAMAGE), spread)
        quad.spawnflags |= LOST_AT_DEATH
        quad.touch = touch_item
        quad.schedule(free, double(player.quad_until - world.frame) * 0.1)


@inline
def _throw_aside(self: Entity, item: Item, degrees: float) -> Entity:
    player, turn = self.player, Vec3(0, degrees, 0)
    player.aim += turn
    thrown = throw_item(self, item)
    player.aim -= turn
    return thrown
