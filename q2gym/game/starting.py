"""Starting a level, afresh or as it was left."""

from ..engine.visibility import update_regions
from ..jit import Array, inline, rule
from .classes import set_up
from .frame import run_frame
from .slots import OfClass, allot, free, occupy
from .state import TRAIL_LENGTH, Entity, Flag, Keys, World

NOT_IN_SKILL = (0x100, 0x200, 0x400, 0x400)  # spawnflags, by skill
NOT_IN_DEATHMATCH = 0x800
FILTER_FLAGS = 0x1F00
SETTLING_FRAMES = 2
ABSENCE_FRAMES = 100  # what a stored level runs before the players are back


@rule
def start_level(world: World, placements: Array[Keys]) -> None:
    """The level's part of the world must be zero, but for its names and the level itself."""
    world.slot_count = world.settings.player_count + 1
    _seat_players(world)
    update_regions(world.space.level, world.space.portals)
    for number in range(len(placements)):
        entity = allot(world) if number else occupy(world.worldspawn, 0, "worldspawn")
        take_keys(entity, placements[number])
        if number and _is_filtered(entity):
            free(entity)
        else:
            entity.spawnflags &= ~FILTER_FLAGS
            set_up(entity)
    _form_teams(world)
    if not world.deathmatch:
        for number in range(TRAIL_LENGTH):
            world.trail[number] = allot(world, "player_trail")
    _run_unseen(world, SETTLING_FRAMES)


@rule
def resume_level(world: World) -> None:
    """The level's part of the world must be as it was when the level was left."""
    for roster in world.space.rosters:
        roster.count = 0
    _seat_players(world)
    world.trail_head = 0
    world.left = False
    for slot in range(world.settings.player_count + 1, world.slot_count):
        entity = world.entities[slot]
        entity.listing = 0
        if not entity.in_use:
            entity.clear()
            entity.slot = slot
        entity.link()
    for target in OfClass(world, "target_crosslevel_target"):
        target.think_time = world.after(target.delay)
    _run_unseen(world, ABSENCE_FRAMES)


@rule
def take_keys(entity: Entity, keys: Keys) -> None:
    entity.world.keys = keys
    entity.classname = keys.classname or "noclass"
    entity.model_key, entity.brush_model = keys.model, keys.brush_model
    entity.target, entity.targetname = keys.target, keys.targetname
    entity.pathtarget, entity.deathtarget = keys.pathtarget, keys.deathtarget
    entity.killtarget, entity.combattarget = keys.killtarget, keys.combattarget
    entity.message, entity.team, entity.map = keys.message, keys.team, keys.map
    entity.origin, entity.angles, entity.spawnflags = keys.origin, keys.angles, keys.spawnflags
    entity.style, entity.count, entity.health = keys.style, keys.count, keys.health
    entity.sounds, entity.dmg, entity.mass = keys.sounds, keys.dmg, keys.mass
    entity.speed, entity.accel, entity.decel = keys.speed, keys.accel, keys.decel
    entity.wait, entity.delay, entity.random = keys.wait, keys.delay, keys.random
    entity.volume, entity.attenuation = keys.volume, keys.attenuation
    entity.starts_unit = keys.starts_unit
    for index in range(len(keys.spelling)):
        entity.spelling[index] = keys.spelling[index]


@inline
def _seat_players(world: World) -> None:
    for slot in range(1, world.settings.player_count + 1):
        entity, player = world.entities[slot], world.players[slot - 1]
        entity.clear()
        entity.slot, entity.player, player.entity = slot, player, entity


@inline
def _is_filtered(entity: Entity) -> bool:
    world = entity.world
    if world.deathmatch:
        return entity.has(NOT_IN_DEATHMATCH)
    is_mended = world.map_name == "command" and entity.classname == "trigger_once"
    if is_mended and entity.brush_model == 27:  # the retail map cannot be finished without it
        entity.spawnflags &= ~NOT_IN_SKILL[2]
    return entity.has(NOT_IN_SKILL[world.skill])


@rule
def _form_teams(world: World) -> None:
    for slot in range(1, world.slot_count):
        leader = last = world.entities[slot]
        if leader.in_use and leader.team and Flag.FOLLOWER not in leader.flags:
            leader.leader = leader
            for later in range(slot + 1, world.slot_count):
                member = world.entities[later]
                if member.in_use and member.team == leader.team:
                    last.teammate, member.leader, last = member, leader, member
                    member.flags |= Flag.FOLLOWER


@rule
def _run_unseen(world: World, frames: int) -> None:
    for _ in range(frames):
        run_frame(world)
    world.last_event = world.first_level_event = world.event_count
