"""Where the camera stands."""

from ..engine.angles import basis_of
from ..engine.contents import Mask
from ..engine.geometry import ONE, Vec3, upright_box
from ..game.state import Entity
from ..game.traces import trace_box
from ..jit import inline, rule
from ..render.scene import Scene
from .shots import Rig, Shot

EYE_NUDGE = 1 / 16  # so that the eye never lies in the surface of a liquid
CHASE_DISTANCE, CHASE_RISE, CHASE_TILT = 100, 8, 10  # units, units and degrees
CHASE_BOX = upright_box(4, -4, 4)  # keeps walls out of the lens
OVERHEAD_HEIGHT, CUT_HEIGHT = 420, 72  # above the player's origin
NORTH_UP = Vec3(90, 90, 0)


@rule
def place_camera(scene: Scene, shot: Shot, viewer: Entity) -> None:
    origin, scene.cut_depth = shot.origin_of(viewer), 0
    outlook, _ = shot.outlook_of(viewer)
    match shot.rig:
        case Rig.EYES:
            eye, angles = origin + outlook.eye_offset, outlook.angles + outlook.kick
        case Rig.PLACED_EYES:
            bob = outlook.eye_offset.raised(-viewer.view_height)
            eye, angles = shot.origin + bob, shot.angles + outlook.kick
        case Rig.CHASE:
            angles = Vec3(min(outlook.angles.x + CHASE_TILT, 90), outlook.angles.y, 0)
            eye = _behind(viewer, origin, angles)
        case Rig.OVERHEAD:
            eye, angles = origin.raised(OVERHEAD_HEIGHT), NORTH_UP
            scene.cut_depth = OVERHEAD_HEIGHT - CUT_HEIGHT
        case _:
            eye, angles = shot.origin, shot.angles
    scene.eye, scene.angles = eye + ONE * EYE_NUDGE, angles


@inline
def _behind(viewer: Entity, origin: Vec3, angles: Vec3) -> Vec3:
    head = origin.raised(max(viewer.view_height, 0) + CHASE_RISE)
    head = trace_box(origin, head, CHASE_BOX, Mask.SOLID, viewer).end
    wanted = head - basis_of(angles).forward * CHASE_DISTANCE
    return trace_box(head, wanted, CHASE_BOX, Mask.SOLID, viewer).end
