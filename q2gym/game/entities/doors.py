"""Sliding and rotating doors, and water that rises like one."""

from ...engine.geometry import ZERO, Vec3
from ...engine.space import Solid
from ...engine.visibility import set_portal
from ...jit import inline, rule
from ..classes import entity_class
from ..combat.damage import crush
from ..firing import fire_targets
from ..report import centre_print, sound
from ..slots import Named, Team, allot, take_direction
from ..state import Channel, Contact, Entity, Flag, Hit, MoverSounds, Travel
from . import movers

STARTS_OPEN, REVERSED, CRUSHER, NOT_FOR_MONSTERS = 1, 2, 4, 8
ANIMATED, TOGGLE, ANIMATED_FAST = 16, 32, 64
ROLLS, PITCHES = 64, 128  # of a rotating door

DOOR_SOUNDS = MoverSounds("doors/dr1_strt.wav", "doors/dr1_mid.wav", "doors/dr1_end.wav")
WATER_SOUNDS = MoverSounds(start="world/mov_watr.wav", end="world/stp_watr.wav")
OPENER_REACH = Vec3(60, 60, 0)


@entity_class("func_door", brush=True)
def door(self: Entity) -> None:
    """angle, speed (100), accel, decel, wait (3), lip (8), dmg (2), health, message, team."""
    direction = take_direction(self)
    movers.become_brush(self)
    self.speed = (self.speed or 100) * (2 if self.world.deathmatch else 1)
    _slide_by_size(self, direction, self.world.keys.lip or 8)
    movers.animate_if(self, ANIMATED, ANIMATED_FAST)
    if not self.health:
        answer_touches(self)
    _complete(self)


@entity_class("func_door_rotating", brush=True)
def rotating_door(self: Entity) -> None:
    """As a door, but `speed` is in degrees a second and it turns by `distance` (90)."""
    mover = self.mover
    self.angles, self.speed, mover.span = ZERO, self.speed or 100, self.world.keys.distance or 90
    axis = (
        Vec3(0, 0, 1) if self.has(ROLLS) else Vec3(1, 0, 0) if self.has(PITCHES) else Vec3(0, 1, 0)
    )
    mover.far = axis * (-mover.span if self.has(REVERSED) else mover.span)
    movers.become_brush(self)
    if self.has(STARTS_OPEN):
        self.angles, mover.home, mover.far = mover.far, mover.far, ZERO
    movers.animate_if(self, ANIMATED, 0)
    answer_touches(self)
    _complete(self)


@entity_class("func_water", brush=True)
def water(self: Entity) -> None:
    """angle, speed (25), wait (-1), lip, sounds."""
    direction = take_direction(self)
    movers.become_brush(self)
    _slide_by_size(self, direction, self.world.keys.lip)
    movers.set_pace(self, self.speed or 25)
    if self.sounds in (1, 2):
        self.mover.sounds = WATER_SOUNDS
    self.classname, self.use, self.wait = "func_door", _use, self.wait or -1
    if self.wait == -1:
        self.spawnflags |= TOGGLE
    self.link()


@entity_class("func_areaportal")
def area_portal(self: Entity) -> None:
    """`style` is the portal's number."""
    self.use, self.count = _toggle_portal, 0


@rule
def _toggle_portal(self: Entity, user: Entity, activator: Entity) -> None:
    self.count ^= 1
    set_portal(self.world.space.level, self.world.space.portals, self.style, self.count != 0)


@rule
def set_portals(self: Entity, is_open: bool) -> None:
    space = self.world.space
    for target in Named(self.world, self.target):
        if target.classname == "func_areaportal":
            set_portal(space.level, space.portals, target.style, is_open)


@inline
def answer_touches(self: Entity) -> None:
    """A door that is opened from elsewhere says so."""
    if self.targetname and self.message:
        self.touch = _show_message


@inline
def _slide_by_size(self: Entity, direction: Vec3, lip: int) -> None:
    mover = self.mover
    movers.measure_slide(self, direction, lip)
    if self.has(STARTS_OPEN):
        self.origin, mover.home, mover.far = mover.far, mover.far, mover.home


@rule
def _complete(self: Entity) -> None:
    movers.set_pace(self, self.speed, self.accel, self.decel)
    self.wait, self.dmg, self.use, self.blocked = self.wait or 3, self.dmg or 2, _use, _blocked
    if self.sounds != 1:
        self.mover.sounds = DOOR_SOUNDS
    if self.health:
        self.damageable, self.die, self.max_health = True, _shot_open, self.health
    if not self.team:
        self.leader = self
    self.link()
    self.schedule(_prepare_team)


@rule
def _prepare_team(self: Entity) -> None:
    if Flag.FOLLOWER in self.flags:
        return
    bounds, shortest = self.bounds, abs(self.mover.span)
    for member in Team(self):
        bounds, shortest = bounds.joined(member.bounds), min(shortest, abs(member.mover.span))
    if not (self.health or self.targetname):
        opener = allot(self.world)
        opener.box, opener.owner = bounds.grown(OPENER_REACH), self
        opener.solid, opener.touch = Solid.TRIGGER, _touch_opener
        opener.link()
        if self.has(STARTS_OPEN):
            set_portals(self, True)
    seconds = shortest / self.mover.speed
    for member in Team(self):  # all take equally long
        mover = member.mover
        speed = abs(mover.span) / seconds if seconds else mover.speed
        ratio = speed / mover.speed
        mover.accel = speed if mover.accel == mover.speed else mover.accel * ratio
        mover.decel = speed if mover.decel == mover.speed else mover.decel * ratio
        mover.speed = speed


@rule
def _touch_opener(opener: Entity, toucher: Entity, contact: Contact) -> None:
    door = opener.owner
    allowed = bool(toucher.player) or (toucher.is_monster and not door.has(NOT_FOR_MONSTERS))
    if allowed and toucher.health > 0 and opener.world.time >= opener.timer:
        opener.timer = opener.world.after(1)
        _use(door, toucher, toucher)


@rule
def _show_message(self: Entity, toucher: Entity, contact: Contact) -> None:
    if toucher.player and self.world.time >= self.timer:
        self.timer = self.world.after(5)
        centre_print(toucher, "{subject}", self.message)
        sound(toucher, "misc/talk1.wav", Channel.AUTO)


@rule
def _shot_open(self: Entity, hit: Hit) -> None:
    for member in Team(self.leader):
        member.health, member.damageable = member.max_health, False
    _use(self.leader, hit.attacker, hit.attacker)


@rule
def _use(self: Entity, user: Entity, activator: Entity) -> None:
    if Flag.FOLLOWER in self.flags or not self.in_use:
        return
    closes = self.has(TOGGLE) and self.mover.state in (Travel.LEAVING, Travel.FAR)
    for member in Team(self):
        member.message, member.touch = "", None
        if closes:
            _close(member)
        else:
            _open(member, activator)


@rule
def _open(self: Entity, activator: Entity) -> None:
    mover = self.mover
    if mover.state == Travel.FAR and self.wait >= 0:
        self.think_time = self.world.after(self.wait)
    if mover.state in (Travel.LEAVING, Travel.FAR):
        return
    movers.start_sounds(self)
    mover.state = Travel.LEAVING
    if self.classname == "func_door":
        movers.travel(self, mover.far, _opened)
    elif self.classname == "func_door_rotating":
        movers.turn(self, mover.far, _opened)
    fire_targets(self, activator)
    set_portals(self, True)


@rule
def _opened(self: Entity) -> None:
    movers.stop_sounds(self)
    self.mover.state = Travel.FAR
    if not self.has(TOGGLE) and self.wait >= 0:
        self.schedule(_close, self.wait)


@rule
def _close(self: Entity) -> None:
    movers.start_sounds(self)
    if self.max_health:
        self.damageable, self.health = True, self.max_health
    self.mover.state = Travel.RETURNING
    if self.classname == "func_door":
        movers.travel(self, self.mover.home, _closed)
    elif self.classname == "func_door_rotating":
        movers.turn(self, self.mover.home, _closed)


@rule
def _closed(self: Entity) -> None:
    """Quirk: portals follow these states, so they are the wrong way round if it starts open."""
    movers.stop_sounds(self)
    self.mover.state = Travel.HOME
    set_portals(self, False)


@rule
def _blocked(self: Entity, blocker: Entity) -> None:
    if movers.destroys(self, blocker):
        return
    crush(self, blocker, self.dmg)
    if self.has(CRUSHER) or self.wait < 0:
        return
    was_closing = self.mover.state == Travel.RETURNING
    for member in Team(self.leader):
        if was_closing:
            _open(member, self.world.nobody)
        else:
            _close(member)
