"""Between commands, origin and velocity are whole eighths of a unit."""

from ...jit import inline, rule
from ..geometry import Vec3, wrap_int16
from ..space import Space
from .probes import fits_at
from .state import Int3, Mode, Move

NEIGHBOURS = (0, -1, 1)
NUDGED_AXES = (
    (0, 0, 0), (0, 0, 1), (1, 0, 0), (0, 1, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1), (1, 1, 1),
)  # fmt: skip


@inline
def to_grid(vector: Vec3) -> Int3:
    """Quirk: this rounds toward zero, so motion is slightly drawn to the map's origin."""
    eighths = vector * 8
    return Int3(wrap_int16(int(eighths.x)), wrap_int16(int(eighths.y)), wrap_int16(int(eighths.z)))


@inline
def from_grid(point: Int3) -> Vec3:
    return Vec3(point.x, point.y, point.z) * 0.125


@rule
def find_free_start(space: Space, move: Move) -> None:
    """Shift a player whom the game has put slightly inside something."""
    for z in NEIGHBOURS:
        for y in NEIGHBOURS:
            for x in NEIGHBOURS:
                candidate = _shifted(move.grid_origin, x, y, z)
                if fits_at(space, move, from_grid(candidate)):
                    move.grid_origin, move.origin = candidate, from_grid(candidate)
                    return


@rule
def snap_to_grid(space: Space, move: Move) -> None:
    """Take a free corner of the grid cell, or else stay where the command started."""
    move.grid_velocity = to_grid(move.velocity)
    base = to_grid(move.origin)
    nudge = Int3(
        _nudge(move.origin.x, base.x), _nudge(move.origin.y, base.y), _nudge(move.origin.z, base.z)
    )
    for x, y, z in NUDGED_AXES:
        candidate = _shifted(base, x * nudge.x, y * nudge.y, z * nudge.z)
        if move.mode == Mode.SPECTATOR or fits_at(space, move, from_grid(candidate)):
            move.grid_origin = candidate
            return


@inline
def _nudge(exact: float, eighths: int) -> int:
    """The step to the grid line on the other side of `exact`; 0 if it lies on one."""
    if exact * 8 == eighths:
        return 0
    return 1 if exact >= 0 else -1


@inline
def _shifted(point: Int3, x: int, y: int, z: int) -> Int3:
    return Int3(wrap_int16(point.x + x), wrap_int16(point.y + y), wrap_int16(point.z + z))
