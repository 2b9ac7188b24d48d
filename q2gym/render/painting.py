"""The general path, for the few faces that need more: light styles, liquids, glass and doors."""

from ..engine.angles import basis_of
from ..engine.geometry import ZERO, Box
from ..jit import inline, kernel, lowest_bit
from ..jit.simd import Floats, Ints, bits, gather, load, minimum, store, store_where
from .camera import Camera
from .canvas import Canvas, Patch
from .coverage import add_patches, corners_of, facing
from .lanes import least_of_each, mix, pack, sine, unpack
from .lightmaps import NO_LIGHT, Glow, LightMapping, glow_at, is_unbaked, light_mapping_of
from .patches import Mapping, block_of, mapping_of, open_patch
from .scene import Thing
from .scenery import Face, Finish, Scenery
from .sky import aim_at_sky, sky_at, sky_mip

IN_PLACE = -1  # instead of a label: the pixels are the face's already
WAVE_HEIGHT, WAVE_LENGTH, WAVE_SPEED = 8, 128, 20  # in texels, and a second
FLOW_SPEED, LIQUID_FLOW_SPEED = 98.6, 32


@kernel
def repaint_changing_faces(scenery: Scenery, canvas: Canvas) -> None:
    for index in range(canvas.patch_count):
        patch = canvas.patches[index]
        face = scenery.faces[patch.face]
        if face.finish & (Finish.TILED | Finish.STYLED) and _differs_from_base(canvas, face):
            mapping = mapping_of(canvas.camera, face, int(2 * canvas.scene.time))
            _paint(scenery, canvas, canvas.camera, patch, mapping, IN_PLACE)


@kernel
def paint_cutaway(scenery: Scenery, canvas: Canvas) -> None:
    """The level without its sky, and without what is nearer than the scene's cut.

    Faces that the cut goes through cannot claim pixels, so all of them are tested by depth.
    """
    camera, frame = canvas.camera, int(2 * canvas.scene.time)
    canvas.colours.clear()
    canvas.nearness.clear()
    canvas.glass_count = 0
    for branch in scenery.branches:
        for group in range(branch.first_group, branch.end_group):
            lanes = facing(camera, scenery.groups[group])
            while lanes:
                number, lanes = branch.face_at(group) + lowest_bit(lanes), lanes & (lanes - 1)
                finish = scenery.faces[number].finish
                if Finish.TRANSLUCENT in finish:
                    canvas.add_glass(number)
                elif Finish.SKY not in finish:
                    _paint_face(scenery, canvas, camera, number, frame, 0)


@kernel
def paint_glass(scenery: Scenery, canvas: Canvas) -> None:
    for index in range(canvas.glass_count - 1, -1, -1):
        _paint_face(
            scenery, canvas, canvas.camera, canvas.glass[index], int(2 * canvas.scene.time), 0
        )


@kernel
def paint_part(scenery: Scenery, canvas: Canvas, thing: Thing, translucent: bool) -> None:
    """The opaque or the translucent faces of a brush model."""
    part, camera = scenery.parts[thing.model], canvas.local
    if translucent and not part.has_glass:
        return
    if thing.angles == ZERO:
        camera.aim(canvas.camera.eye - thing.origin, canvas.camera.basis)
    else:
        camera.enter(canvas.camera, thing.origin, basis_of(thing.angles))
    if not box_shows(canvas, camera, part.box):
        return
    for group in range(part.first_group, part.end_group):
        lanes = facing(camera, scenery.groups[group])
        while lanes:
            number, lanes = part.face_at(group) + lowest_bit(lanes), lanes & (lanes - 1)
            if (Finish.TRANSLUCENT in scenery.faces[number].finish) == translucent:
                _paint_face(scenery, canvas, camera, number, thing.frame, thing.label)


@kernel
def box_shows(canvas: Canvas, camera: Camera, box: Box) -> bool:
    """Whether any pixel that it could cover is farther than its nearest corner."""
    corners = camera.project_box(box)
    rect, stride = camera.rect_around(corners), canvas.stride
    if rect.is_empty():
        return False
    nearest = least_of_each(corners.z, corners.z, corners.z, corners.z)
    for row in range(rect.top & -2, rect.bottom, 2):
        for at in range(row * stride + 2 * (rect.left & -4), row * stride + 2 * rect.right, 8):
            if bits(load(canvas.nearness, at) * nearest < 1):
                return True
    return False


@inline
def _differs_from_base(canvas: Canvas, face: Face) -> bool:
    differs = Finish.TILED in face.finish
    for layer in range(face.layers):
        differs |= canvas.scene.styles[face.styles[layer]] > 0
    return differs


@kernel
def _paint_face(
    scenery: Scenery, canvas: Canvas, camera: Camera, number: int, frame: int, label: int
) -> None:
    face = scenery.faces[number]
    canvas.patch_count = 0
    add_patches(
        canvas, camera, face, number, camera.rect_around(corners_of(camera, face)), claims=False
    )
    mapping = mapping_of(camera, face, frame)
    if Finish.SKY in face.finish:
        _paint_sky(scenery, canvas, mapping)
        return
    for index in range(canvas.patch_count):
        _paint(scenery, canvas, camera, canvas.patches[index], mapping, label)


@kernel
def _paint_sky(scenery: Scenery, canvas: Canvas, mapping: Mapping) -> None:
    """A brush model's face. It keeps its own depth, so as to hide what lies behind it."""
    eye, basis = canvas.local.eye, canvas.local.basis
    aim_at_sky(canvas)
    mip = sky_mip(scenery, canvas)
    for index in range(canvas.patch_count):
        patch = canvas.patches[index]
        blocks = open_patch(canvas, patch)
        while blocks:
            block = block_of(canvas, canvas.stride, patch.left, patch.top, lowest_bit(blocks))
            blocks &= blocks - 1
            nearness = mapping.nearness.at(block.column, block.row)
            inside = block.inside & (nearness > load(canvas.nearness, block.at))
            colour = gather(scenery.atlas, sky_at(scenery, canvas, block, mip))
            store_where(canvas.colours, block.at, inside, colour)
            store_where(canvas.nearness, block.at, inside, nearness)
            if canvas.wants_labels:
                store_where(canvas.labels, block.at, inside, Ints(canvas.scene.sky_label))
    canvas.local.aim(eye, basis)


@kernel
def _paint(
    scenery: Scenery, canvas: Canvas, camera: Camera, patch: Patch, mapping: Mapping, label: int
) -> None:
    face, blocks = scenery.faces[patch.face], open_patch(canvas, patch)
    finish, opacity, time = face.finish, Ints(int(256 * face.opacity)), canvas.scene.time
    stride, left, top, finest = canvas.stride, patch.left, patch.top, scenery.finest_mip
    cut = canvas.scene.cut_depth
    needs_light, light = is_unbaked(scenery) and Finish.TILED not in finish, NO_LIGHT
    if needs_light:
        light = light_mapping_of(scenery, camera, face, mapping.nearness)
    while blocks:
        block = block_of(canvas, stride, left, top, lowest_bit(blocks))
        blocks &= blocks - 1
        nearness, inside = mapping.nearness.at(block.column, block.row), block.inside
        if label != IN_PLACE:
            inside &= (nearness > load(canvas.nearness, block.at)) & (nearness * cut < 1)
            if not bits(inside):
                continue
        depth, mip = 1 / nearness, mapping.mip_at(nearness, finest)
        s, t = (
            mapping.s.at(block.column, block.row) * depth,
            mapping.t.at(block.column, block.row) * depth,
        )
        if Finish.TILED in finish:
            s, t = _stir(mapping, finish, time, s, t)
        elif needs_light:
            s, t = mapping.wrapped(s, t)
        address = mapping.address(s, t, mip)
        colour = gather(scenery.atlas, address)
        if needs_light:
            spot = light.spot(block.column, block.row, depth)
            colour = _styled_glow(scenery, canvas, face, light, spot).on(
                colour, scenery.light_scale
            )
        elif Finish.STYLED in finish:
            colour = _add_styles(scenery, canvas, face, colour, address, mip)
        if Finish.TRANSLUCENT in finish:
            colour = mix(load(canvas.colours, block.at), colour, opacity)
        elif label != IN_PLACE:
            store_where(canvas.nearness, block.at, inside, nearness)
            if canvas.wants_labels:
                store_where(canvas.labels, block.at, inside, Ints(label))
        store_where(canvas.colours, block.at, inside, colour)


@inline
def _stir(
    mapping: Mapping, finish: Finish, time: float, s: Floats, t: Floats
) -> tuple[Floats, Floats]:
    """Let a tiled texture flow and ripple, and wrap it."""
    if Finish.FLOWS in finish:
        s -= time * (LIQUID_FLOW_SPEED if Finish.WARPS in finish else FLOW_SPEED)
    if Finish.WARPS in finish:
        s, t = s + _wave(t, time), t + _wave(s, time)
    return mapping.wrapped(s, t)


@inline
def _wave(texels: Floats, time: float) -> Floats:
    return (sine((texels + WAVE_SPEED * time) * (1 / WAVE_LENGTH)) + 1) * WAVE_HEIGHT


@inline
def _add_styles(
    scenery: Scenery, canvas: Canvas, face: Face, base: Ints, address: Ints, mip: Ints
) -> Ints:
    total, step = unpack(base), (face.width * face.height) >> (mip + mip)
    level = Floats(base >> 24 & 255)
    for layer in range(face.layers):
        address += step
        if (value := canvas.scene.styles[face.styles[layer]]) > 0:
            extra = gather(scenery.atlas, address)
            total += unpack(extra) * Floats(value)
            level += Floats(extra >> 24 & 255) * value
    return pack(total) | Ints(minimum(level, 255)) << 24


@inline
def _styled_glow(
    scenery: Scenery, canvas: Canvas, face: Face, light: LightMapping, spot: Ints
) -> Glow:
    base = _glow(scenery, canvas, spot)
    colour, level = base.colour, Floats(base.level)
    for layer in range(face.layers):
        spot += light.layer_step
        if (value := canvas.scene.styles[face.styles[layer]]) > 0:
            extra = _glow(scenery, canvas, spot)
            colour += extra.colour * Floats(value)
            level += Floats(extra.level) * value
    return Glow(colour, Ints(minimum(level, 0xFFFF)))


@inline
def _glow(scenery: Scenery, canvas: Canvas, spot: Ints) -> Glow:
    store(canvas.block_spots, 0, spot)
    return glow_at(scenery.samples, scenery.sample_stride, canvas.block_spots, 0)
