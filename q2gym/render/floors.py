"""A level's floors from straight above, for a map.

Each pixel of the canvas gets a label, and in place of its nearness the rank of the floor that
shows: the highest that is not over the viewer's head, or else the lowest.
"""

from ..engine.angles import Basis, basis_of
from ..engine.geometry import Box, Vec3
from ..jit import inline, kernel, lowest_bit, rule
from ..jit.simd import Floats, Ints, bits, load, store_where, where
from .canvas import Canvas
from .coverage import add_patches, corners_of, facing
from .patches import block_of, open_patch
from .scenery import NO_NODE, Branch, Face, Finish, Scenery

ALTITUDE = 32768  # from so high up there is next to no perspective
FLOOR_NORMAL = 0.7
OVERHEAD = 72  # units above the viewer's feet
ABOVE, BELOW = 16384, 49152  # the ranks of a floor at the feet, on either scale
GROUND, LIQUID, PART = 1, 2, 3  # labels; 0 is nothing


@rule
def survey_level(scenery: Scenery, canvas: Canvas, feet: Vec3, yaw: float, span: float) -> None:
    """The picture is `span` units wide, with the feet at its centre and `yaw` upward.

    The camera is left with the focal length for that, which the caller must put back.
    """
    canvas.camera.focal = canvas.local.focal = canvas.width * ALTITUDE / span
    canvas.camera.aim(feet.raised(ALTITUDE), basis_of(Vec3(90, yaw, 0)))
    canvas.local.aim(canvas.camera.eye, canvas.camera.basis)
    canvas.nearness.clear()
    canvas.labels.clear()
    _survey_branch(scenery, canvas, 0)


@kernel
def survey_part(scenery: Scenery, canvas: Canvas, model: int, origin: Vec3, frame: Basis) -> None:
    """A door or a lift. One that is in the viewer's way hides every floor."""
    part, camera = scenery.parts[model], canvas.local
    camera.enter(canvas.camera, origin, frame)
    if _shows(canvas, part.box):
        feet = canvas.camera.eye.z - ALTITUDE - origin.z
        blocks = part.box.mins.z < feet + OVERHEAD < part.box.maxs.z
        _survey_faces(scenery, canvas, part, PART, blocks)


@inline
def rise_of(rank: Floats) -> Floats:
    """A floor's height above the viewer's feet."""
    return where(rank > (ABOVE + BELOW) / 2, rank - BELOW, ABOVE - rank)


@kernel
def _survey_branch(scenery: Scenery, canvas: Canvas, number: int) -> None:
    branch = scenery.branches[number]
    if _shows(canvas, branch.box):
        _survey_faces(scenery, canvas, branch, GROUND, False)
        for child in branch.children:
            if child != NO_NODE:
                _survey_branch(scenery, canvas, child)


@inline
def _shows(canvas: Canvas, box: Box) -> bool:
    return not canvas.local.rect_around(canvas.local.project_box(box)).is_empty()


@kernel
def _survey_faces(
    scenery: Scenery, canvas: Canvas, branch: Branch, label: int, blocks: bool
) -> None:
    up = -canvas.local.basis.forward
    for number in range(branch.first_group, branch.end_group):
        group = scenery.groups[number]
        slope = group.normal_x * up.x + group.normal_y * up.y + group.normal_z * up.z
        lanes = facing(canvas.local, group) & bits(slope > FLOOR_NORMAL)
        while lanes:
            face, lanes = (
                scenery.faces[branch.face_at(number) + lowest_bit(lanes)],
                lanes & (lanes - 1),
            )
            if Finish.SKY not in face.finish:
                _survey_face(canvas, face, LIQUID if Finish.WARPS in face.finish else label, blocks)


@inline
def _survey_face(canvas: Canvas, face: Face, label: int, blocks_the_way: bool) -> None:
    camera, canvas.patch_count = canvas.local, 0
    add_patches(canvas, camera, face, 0, camera.rect_around(corners_of(camera, face)), claims=False)
    nearness = camera.slope_along(face.plane.axis * (-1 / face.plane.at(camera.eye)))
    for index in range(canvas.patch_count):
        patch = canvas.patches[index]
        blocks = open_patch(canvas, patch)
        while blocks:
            block = block_of(canvas, canvas.stride, patch.left, patch.top, lowest_bit(blocks))
            blocks &= blocks - 1
            rise = ALTITUDE - 1 / nearness.at(block.column, block.row)
            rise = Floats(OVERHEAD) if blocks_the_way else rise
            rank = where(rise <= OVERHEAD, rise + BELOW, ABOVE - rise)
            wins = block.inside & (rank > load(canvas.nearness, block.at))
            store_where(canvas.nearness, block.at, wins, rank)
            store_where(canvas.labels, block.at, wins, Ints(label))
