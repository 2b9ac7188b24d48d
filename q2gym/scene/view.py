"""One picture of a world, for one of its players."""

from ..engine.angles import basis_of
from ..engine.geometry import Vec3
from ..engine.space import Space
from ..engine.visibility import may_see
from ..game.light_styles import fill_styles
from ..game.state import Entity, Hand
from ..jit import inline, rule
from ..render.frame import paint_scene
from ..render.output import Pictures, expose, has_colour, has_labels, write_pictures
from ..render.scene import Manner, Scene
from ..render.scenery import Scenery
from .cameras import place_camera
from .effects import stage_events
from .entities import stage_entities
from .hud import draw_overlays
from .labels import Label, tag
from .shots import Rig
from .stage import Stage


@rule
def draw_view(
    stage: Stage,
    scenery: Scenery,
    viewer: Entity,
    pictures: Pictures,
    view: int,
    keeps_labels: bool = False,
) -> None:
    """Take the stage's shot as number `view` of the pictures.

    `keeps_labels` leaves labels on the canvas even if the pictures have none.
    """
    world, canvas, rig = viewer.world, stage.canvas, stage.shot.rig
    is_own_view = rig in (Rig.EYES, Rig.PLACED_EYES)
    canvas.wants_labels = keeps_labels or has_labels(pictures)
    aim_camera(stage, viewer)
    _begin_scene(stage, viewer, is_own_view)
    if is_own_view and not stage.hides_weapon:
        _stage_weapon(stage, viewer)
    stage_entities(stage, world, unseen=viewer if is_own_view else world.nobody)
    stage_events(stage, world)
    _drop_hidden_lights(
        world.space, canvas.scene, viewer.origin if rig == Rig.OVERHEAD else canvas.scene.eye
    )
    paint_scene(world.space.level, scenery, stage.gallery, canvas, has_colour(pictures))
    if world.variation.light:
        expose(canvas, world.variation.light, stage.gallery.gamma)
    if stage.overlays and has_colour(pictures):
        draw_overlays(stage, viewer, is_own_view)
    write_pictures(canvas, pictures, view)


@inline
def aim_camera(stage: Stage, viewer: Entity) -> None:
    scene = stage.canvas.scene
    place_camera(scene, stage.shot, viewer)
    stage.canvas.camera.aim(scene.eye, basis_of(scene.angles))


@inline
def _begin_scene(stage: Stage, viewer: Entity, is_own_view: bool) -> None:
    world, scene, player = viewer.world, stage.canvas.scene, viewer.player
    scene.time = world.time - 0.1 * stage.shot.lag
    scene.blend, scene.blend_opacity = player.blend, player.blend_alpha if is_own_view else 0
    scene.ripples = player.underwater and is_own_view
    scene.sky_axis, scene.sky_angle = world.sky_axis, world.sky_speed * scene.time
    scene.sky_label = Label.SKY
    scene.thing_count = scene.light_count = scene.spray_count = scene.beam_count = 0
    scene.swarm_count = 0
    fill_styles(world, scene.styles)


@inline
def _stage_weapon(stage: Stage, viewer: Entity) -> None:
    """The original hides it beyond 90° of view. Here it stays, since it tells what is held."""
    scene, hand = stage.canvas.scene, viewer.player.carried.profile.hand
    outlook, old_frame = stage.shot.outlook_of(viewer)
    angles = scene.angles + outlook.gun_angles
    if hand != Hand.CENTRE and stage.add_model(outlook.gun, scene.eye, angles, outlook.gun_frame):
        weapon = stage.latest()
        weapon.manner = Manner.IN_HAND | Manner.MIRRORED if hand == Hand.LEFT else Manner.IN_HAND
        weapon.old_frame, weapon.old_share = old_frame, stage.shot.old_share
        weapon.label = tag(Label.OWN_WEAPON, viewer)


@inline
def _drop_hidden_lights(space: Space, scene: Scene, eye: Vec3) -> None:
    """Lights cast no shadows, so those in other rooms would shine through the walls."""
    count, scene.light_count = scene.light_count, 0
    for index in range(count):
        if may_see(space.level, space.portals, eye, scene.lights[index].origin):
            scene.lights[scene.light_count] = scene.lights[index]
            scene.light_count += 1
