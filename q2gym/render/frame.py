"""The stages of one picture."""

from ..engine.angles import basis_of
from ..engine.level import Level
from ..jit import inline, rule
from .canvas import Canvas
from .coverage import cover_level
from .glare import shine_lights
from .meshes import SHELL_THICKNESS, draw_mesh
from .output import Pictures, blend_screen, has_colour, has_labels, write_pictures
from .painting import paint_cutaway, paint_glass, paint_part, repaint_changing_faces
from .particles import draw_spray, draw_swarm
from .ripples import ripple
from .scene import Manner
from .scenery import Gallery, Scenery
from .shading import shade_level
from .sprites import draw_beam, draw_sprite


@rule
def draw_scene(
    level: Level, scenery: Scenery, gallery: Gallery, canvas: Canvas, pictures: Pictures, view: int
) -> None:
    """Draw the canvas's scene as number `view` of the pictures."""
    canvas.wants_labels = has_labels(pictures)
    paint_scene(level, scenery, gallery, canvas, has_colour(pictures))
    write_pictures(canvas, pictures, view)


@rule
def paint_scene(
    level: Level, scenery: Scenery, gallery: Gallery, canvas: Canvas, in_colour: bool
) -> None:
    """The picture stays on the canvas."""
    scene = canvas.scene
    canvas.camera.aim(scene.eye, basis_of(scene.angles))
    if canvas.wants_labels:
        canvas.labels.clear()
    if scene.cut_depth:
        paint_cutaway(scenery, canvas)
    else:
        cover_level(scenery, canvas)
        shade_level(scenery, canvas)
        repaint_changing_faces(scenery, canvas)
    _paint_parts(scenery, canvas, translucent=False)
    if scene.light_count and in_colour:
        shine_lights(canvas, gallery.gamma)
    _draw_models(level, gallery, canvas, translucent=False)
    if in_colour:
        _paint_the_rest(level, scenery, gallery, canvas)


@inline
def _paint_the_rest(level: Level, scenery: Scenery, gallery: Gallery, canvas: Canvas) -> None:
    """All that leaves depth and labels alone."""
    scene = canvas.scene
    _draw_models(level, gallery, canvas, translucent=True)
    for index in range(scene.beam_count):
        draw_beam(gallery, canvas, scene.beams[index])
    for index in range(scene.spray_count):
        draw_spray(gallery, canvas, scene.sprays[index])
    for index in range(scene.swarm_count):
        draw_swarm(gallery, canvas, scene.swarms[index])
    _paint_parts(scenery, canvas, translucent=True)
    paint_glass(scenery, canvas)
    if scene.ripples:
        ripple(canvas)
    if scene.blend_opacity > 0:
        blend_screen(canvas, gallery.gamma)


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
