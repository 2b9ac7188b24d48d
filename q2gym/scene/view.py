"""The world through a player's eyes."""

from ..engine.angles import basis_of
from ..engine.geometry import ONE
from ..engine.space import Space
from ..engine.visibility import may_see
from ..game.light_styles import fill_styles
from ..game.state import Entity, Hand
from ..jit import inline, rule
from ..render.frame import draw_scene
from ..render.output import Pictures
from ..render.scene import Manner, Scene
from ..render.scenery import Scenery
from .effects import stage_events
from .entities import stage_entities
from .labels import Label
from .stage import Stage

EYE_NUDGE = 1 / 16  # so that the eye never lies in the surface of a liquid


@rule
def draw_view(
    stage: Stage, scenery: Scenery, viewer: Entity, pictures: Pictures, view: int
) -> None:
    """Draw what a player sees as number `view` of the pictures."""
    world, canvas = viewer.world, stage.canvas
    canvas.wants_labels = len(pictures.labels) > 0
    _begin_scene(stage, viewer)
    _stage_weapon(stage, viewer)
    stage_entities(stage, viewer)
    stage_events(stage, world)
    _drop_hidden_lights(world.space, canvas.scene)
    draw_scene(world.space.level, scenery, stage.gallery, canvas, pictures, view)


@inline
def _begin_scene(stage: Stage, viewer: Entity) -> None:
    world, scene, player = viewer.world, stage.canvas.scene, viewer.player
    scene.eye = viewer.origin + player.eye_offset + ONE * EYE_NUDGE
    scene.angles, scene.time = player.view_angles + player.kick_angles, world.time
    scene.blend, scene.blend_opacity = player.blend, player.blend_alpha
    scene.sky_axis, scene.sky_angle = world.sky_axis, world.sky_speed * world.time
    scene.sky_label = Label.SKY
    scene.thing_count = scene.light_count = scene.spray_count = scene.beam_count = 0
    fill_styles(world, scene.styles)
    stage.canvas.camera.aim(scene.eye, basis_of(scene.angles))


@inline
def _stage_weapon(stage: Stage, viewer: Entity) -> None:
    """The original hides it beyond 90° of view. Here it stays, since it tells what is held."""
    scene, player, hand = stage.canvas.scene, viewer.player, viewer.player.carried.profile.hand
    angles = scene.angles + player.gun_angles
    if hand != Hand.CENTRE and stage.add_model(
        player.view_model, scene.eye, angles, player.gun_frame
    ):
        weapon = stage.latest()
        weapon.manner = Manner.IN_HAND | Manner.MIRRORED if hand == Hand.LEFT else Manner.IN_HAND
        weapon.label = Label.OWN_WEAPON


@inline
def _drop_hidden_lights(space: Space, scene: Scene) -> None:
    """Lights cast no shadows, so those in other rooms would shine through the walls."""
    count, scene.light_count = scene.light_count, 0
    for index in range(count):
        if may_see(space.level, space.portals, scene.eye, scene.lights[index].origin):
            scene.lights[scene.light_count] = scene.lights[index]
            scene.light_count += 1
