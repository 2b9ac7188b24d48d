"""Where a player appears."""

from ...jit import inline, rule
from ..slots import OfClass, Players, first_of_class
from ..state import Entity, MatchFlag, World

NOBODY_NEAR = 9999999
FAR = 99999
ELBOW_ROOM = 48


@rule
def choose_start(self: Entity) -> Entity:
    """Nobody if the level has no start."""
    world, spot = self.world, self.world.nobody
    if world.assigned_start:
        return world.assigned_start
    if world.deathmatch:
        spot = (
            _farthest_start(world) if world.has(MatchFlag.SPAWN_FARTHEST) else _random_start(world)
        )
    elif world.coop:
        spot = _coop_start(world, self.slot - 1)
    return spot or entry_start(world)


@rule
def vacant_start(world: World) -> Entity:
    """One of the deathmatch starts where nobody stands, all equally likely."""
    chosen, count = world.nobody, 0
    for spot in OfClass(world, "info_player_deathmatch"):
        if _clearance(spot) > ELBOW_ROOM:
            count += 1
            chosen = spot if world.roll() % count == 0 else chosen
    return chosen


@rule
def has_start(self: Entity) -> bool:
    """Whether `choose_start` will find one. This draws no random number."""
    world = self.world
    if world.deathmatch and first_of_class(world, "info_player_deathmatch"):
        return True
    return bool(entry_start(world)) or (world.coop and bool(_coop_start(world, self.slot - 1)))


@rule
def entry_start(world: World) -> Entity:
    for spot in OfClass(world, "info_player_start"):
        if spot.targetname == world.entry_name:
            return spot
    return world.nobody if world.entry_name else first_of_class(world, "info_player_start")


@inline
def _coop_start(world: World, number: int) -> Entity:
    """The first player takes the ordinary start."""
    for spot in OfClass(world, "info_player_coop"):
        if spot.targetname == world.entry_name:
            number -= 1
            if number == 0:
                return spot
    return world.nobody


@inline
def _farthest_start(world: World) -> Entity:
    best, most = first_of_class(world, "info_player_deathmatch"), 0.0
    for spot in OfClass(world, "info_player_deathmatch"):
        if (clearance := _clearance(spot)) > most:
            best, most = spot, clearance
    return best


@inline
def _random_start(world: World) -> Entity:
    """Any but the two nearest to a player.

    Quirks: a nearest that is displaced does not become the second; and when fewer than two are
    barred, the last spots cannot be chosen.
    """
    spots, count = OfClass(world, "info_player_deathmatch"), 0
    nearest, second = world.nobody, world.nobody
    least, second_least = float(FAR), float(FAR)
    for spot in spots:
        count, clearance = count + 1, _clearance(spot)
        if clearance < least:
            nearest, least = spot, clearance
        elif clearance < second_least:
            second, second_least = spot, clearance
    if count <= 2:
        nearest = second = world.nobody
    number = world.roll() % max(count - 2 if count > 2 else count, 1)
    for spot in spots:
        if spot not in (nearest, second):
            if number == 0:
                return spot
            number -= 1
    return world.nobody


@rule
def _clearance(spot: Entity) -> float:
    clearance = float(NOBODY_NEAR)
    for player in Players(spot.world):
        if player.health > 0:
            clearance = min(clearance, (spot.origin - player.origin).length())
    return clearance
