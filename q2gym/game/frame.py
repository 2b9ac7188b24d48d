"""One 100 ms frame of the game. Players' commands run between frames."""

from ..jit import double, inline, rule
from ..jit.simd import prefetch
from .ending import check_match_limits, leave_level
from .physics.floors import probe_floor
from .physics.turns import run_physics
from .players.turn import finish_frame, run_player_turn
from .slots import Players
from .state import Entity, Flag, World
from .state.entity import BUSY_LINE

LOOK_AHEAD = 12  # slots


@rule
def run_frame(world: World) -> None:
    world.frame += 1
    world.time = double(world.frame) * 0.1
    _choose_watched_player(world)
    if world.leaving:
        leave_level(world)
        return
    slot = 0
    while slot < world.slot_count:  # which grows meanwhile
        prefetch(world.entities, slot + LOOK_AHEAD, BUSY_LINE)
        if world.entities[slot].in_use:
            _take_turn(world.entities[slot])
        slot += 1
    check_match_limits(world)
    for player in Players(world):
        finish_frame(player)


@inline
def _take_turn(entity: Entity) -> None:
    entity.world.acting = entity
    entity.old_origin = entity.origin
    if entity.ground and entity.ground.link_count != entity.ground_link_count:
        entity.leave_ground()
        if entity.is_monster:
            probe_floor(entity)
    if entity.player:
        run_player_turn(entity)
    else:
        run_physics(entity)


@inline
def _choose_watched_player(world: World) -> None:
    """Players take turns at being the one that monsters can spot."""
    count, previous = world.settings.player_count, max(world.watched.slot, 1)
    world.watched = world.nobody
    for step in range(count):
        player = world.entities[(previous + step) % count + 1]
        if player.in_use and player.health > 0 and Flag.NOTARGET not in player.flags:
            world.watched = player
            return
