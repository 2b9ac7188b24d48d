"""What monsters hear of a player. Sounds are only for people."""

from ...engine.geometry import Vec3, upright_box
from ...jit import inline, rule
from ..slots import allot
from ..state import Alert, Entity, Flag

MARKER_BOX = upright_box(8, -8, 8)


@rule
def body_noise(player: Entity, point: Vec3) -> None:
    if _is_audible(player):
        _mark(player.world.body_noise, player.body_noise, point)


@rule
def weapon_noise(player: Entity, point: Vec3) -> None:
    if player.player.silencer_shots > 0:
        player.player.silencer_shots -= 1
    else:
        body_noise(player, point)


@rule
def impact_noise(shooter: Entity, point: Vec3) -> None:
    """Only a player's shots make one."""
    if shooter.player and _is_audible(shooter):
        _mark(shooter.world.impact_noise, shooter.impact_noise, point)


@rule
def _is_audible(player: Entity) -> bool:
    """The first noise also makes the player's markers."""
    if player.world.deathmatch or Flag.NOTARGET in player.flags:
        return False
    if not player.body_noise:
        player.body_noise = _new_marker(player)
        player.impact_noise = _new_marker(player)
    return True


@inline
def _new_marker(player: Entity) -> Entity:
    marker = allot(player.world, "player_noise")
    marker.box, marker.owner, marker.hidden = MARKER_BOX, player, True
    return marker


@inline
def _mark(alert: Alert, marker: Entity, point: Vec3) -> None:
    alert.source, alert.frame = marker, marker.world.frame
    marker.origin, marker.sounded_at = point, marker.world.time
    marker.link()
