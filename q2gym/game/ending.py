"""The end of a level: exits, the limits of a match, and the intermission."""

from ..engine.movement.grid import to_grid
from ..engine.movement.state import Mode as MoveMode
from ..engine.space import Solid
from ..jit import inline, rule
from .players import entering, turn
from .report import tell
from .slots import OfClass, Players, allot, first_of_class
from .state import Entity, EventKind, Flag, Look, MatchFlag, Screen, Trait, World

CARRIED_FLAGS = Flag.GOD | Flag.NOTARGET | Flag.POWER_ARMOR


@rule
def end_level(exit: Entity) -> None:
    """`exit` gives the destination. Between the levels of a unit there is no intermission."""
    world = exit.world
    if world.ended_at:
        return
    for player in Players(world):
        if player.health <= 0:
            entering.respawn(player)
    world.ended_at, world.destination = world.time, exit.map
    if exit.starts_unit and world.coop:
        _take_keys_away(world)
    if not (exit.starts_unit or world.deathmatch):
        world.leaving = True
        return
    world.intermission_spot = _choose_intermission_spot(world)
    for player in Players(world):
        move_to_intermission(player)


@rule
def move_to_intermission(self: Entity) -> None:
    world, player, spot = self.world, self.player, self.world.intermission_spot
    if world.deathmatch or world.coop:
        player.screen = Screen.SCORES
    self.origin, player.view_angles = spot.origin, spot.angles
    player.move.grid_origin, player.move.mode = to_grid(spot.origin), MoveMode.FROZEN
    player.view_model, player.blend_alpha, player.underwater = "", 0, False
    player.quad_until = player.invulnerable_until = player.rebreather_until = player.suit_until = 0
    player.grenade_blown, player.grenade_deadline = False, 0
    self.model = self.second_model = self.loop_sound = ""
    self.view_height, self.look, self.solid = 0, Look(0), Solid.NONE


@rule
def leave_level(world: World) -> None:
    """Takes the place of a frame. Whoever runs the world then loads the destination."""
    world.report(EventKind.LEVEL_CHANGE, world.worldspawn).text = world.destination
    world.ended_at, world.leaving, world.left = 0, False, True
    for player in Players(world):
        turn.finish_frame(player)
    for player in Players(world):
        carried = player.player.carried
        player.health = min(player.health, carried.max_health)  # quirk: the maximum on entry
        carried.health, carried.max_health = player.health, player.max_health
        carried.flags = player.flags & CARRIED_FLAGS
        if world.coop:
            carried.score = player.player.score


@rule
def check_match_limits(world: World) -> None:
    settings = world.settings
    if world.ended_at or not world.deathmatch:
        return
    if settings.time_limit and world.time >= settings.time_limit * 60:
        _end_match(world, "Timelimit hit.")
    elif settings.frag_limit:
        for player in Players(world):
            if player.player.score >= settings.frag_limit:
                _end_match(world, "Fraglimit hit.")
                return


@rule
def _end_match(world: World, reason: str) -> None:
    tell(world.worldspawn, reason)
    same_level = world.has(MatchFlag.SAME_LEVEL)
    exit = first_of_class(world, "target_changelevel")
    if same_level or world.next_map or not exit:
        exit = allot(world, "target_changelevel")
        exit.map = world.map_name if same_level else world.next_map or world.map_name
    end_level(exit)


@inline
def _take_keys_away(world: World) -> None:
    for player in Players(world):
        for item in world.catalogue.items:
            if Trait.KEY in item.traits:
                player.player.carried.inventory[item.index] = 0


@inline
def _choose_intermission_spot(world: World) -> Entity:
    spots = OfClass(world, "info_player_intermission")
    spot = spots.after(world.nobody)
    if not spot:
        start = first_of_class(world, "info_player_start")
        return start or first_of_class(world, "info_player_deathmatch")
    for _ in range(world.roll() & 3):
        spot = spots.after(spot) or spots.after(world.nobody)
    return spot
