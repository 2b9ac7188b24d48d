"""The stages of one picture."""

from ..engine.angles import basis_of
from ..engine.level import Level
from ..jit import inline, rule
from .canvas import Canvas
from .coverage import cover_level
from .glare import shine_lights
from .meshes import SHELL_THICKNESS, draw_mesh
from .output import Pictures, blend_screen, write_pictures
from .overlays import draw_beam, draw_sprite
from .painting import paint_glass, paint_part, repaint_changing_faces
from .particles import draw_spray
from .scene import Manner
from .scenery import Gallery, Scenery
from .shading import shade_level


@rule
def draw_scene(
    level: Level, scenery: Scenery, gallery: Gallery, canvas: Canvas, pictures: Pictures, view: int
) -> None:
    """Draw the canvas's scene as number `view` of the pictures."""
    scene = canvas.scene
    _check_room(canvas, pictures, view)
    canvas.camera.aim(scene.eye, basis_of(scene.angles))
    canvas.wants_labels = len(pictures.labels) > 0
    if canvas.wants_labels:
        canvas.labels.clear()
    cover_level(scenery, canvas)
    shade_level(scenery, canvas)
    repaint_changing_faces(scenery, canvas)
    _paint_parts(scenery, canvas, translucent=False)
    if scene.light_count:
        shine_lights(canvas, gallery.gamma)
    _draw_models(level, gallery, canvas, translucent=False)
    if len(pictures.rgb) or len(pictures.gray):  # the rest leave depth and labels alone
        _draw_models(level, gallery, canvas, translucent=True)
        for index in range(scene.beam_count):
            draw_beam(gallery, canvas, scene.beams[index])
        for index in range(scene.spray_count):
            draw_spray(gallery, canvas, scene.sprays[index])
        _paint_parts(scenery, canvas, translucent=True)
        paint_glass(scenery, canvas)
        if scene.blend_opacity > 0:
            blend_screen(canvas, gallery.gamma)
    write_pictures(canvas, pictures, view)


@inline
def _check_room(canvas: Canvas, pictures: Pictures, view: int) -> None:
    """The kernels check nothing."""
    end = (view + 1) * canvas.width * canvas.height
    for length in (
        len(pictures.rgb) // 3,
        len(pictures.gray),
        len(pictures.depth),
        len(pictures.labels),
    ):
        if view < 0 or 0 < length < end:
            raise ValueError("the pictures have no room for this view")


@inline
def _paint_parts(scenery: Scenery, canvas: Canvas, translucent: bool) -> None:
    for index in range(canvas.scene.thing_count):
        thing = canvas.scene.things[index]
        if Manner.BRUSH in thing.manner and 0 < thing.model < len(scenery.parts):
            paint_part(scenery, canvas, thing, translucent)


@inline
def _draw_models(level: Level, gallery: Gallery, canvas: Canvas, translucent: bool) -> None:
    for index in range(canvas.scene.thing_count):
        thing = canvas.scene.things[index]
        if Manner.BRUSH in thing.manner or not 0 <= thing.skin < len(gallery.skins):
            continue
        mesh = gallery.meshes[thing.model]
        is_blended = thing.opacity < 1 or not mesh.vertices
        if is_blended == translucent and canvas.camera.may_show(
            thing.origin, mesh.radius + SHELL_THICKNESS
        ):
            if mesh.vertices:
                draw_mesh(level, gallery, canvas, thing)
            else:
                draw_sprite(gallery, canvas, thing)
