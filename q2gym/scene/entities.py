"""What entities look like."""

from ..engine.geometry import ZERO, Vec3
from ..game.state import PLAYER_MODEL, Drawing, Entity, Look, World
from ..jit import inline, rule
from ..render.camera import FAR
from ..render.scene import Beam, Manner, Thing
from ..render.scenery import MISSING, number_of
from . import sprays
from .flares import GREEN, YELLOW
from .labels import label_of, tag
from .outfits import NO_OUTFIT, outfit_of
from .sprays import add_spray, add_swarm
from .stage import Stage, shuffled

GLASSY, GHOSTLY = 0.7, 0.3  # opacities
BFG_RADII = (300, 400, 600, 300, 150, 75)  # of the light, by the explosion's frame
POWER_SCREEN = "models/items/armor/effect/tris.md2"
SHINING = Look.ROCKET | Look.BLASTER | Look.HYPERBLASTER
EMITTING = SHINING | Look.BFG | Look.FLIES | Look.TELEPORTER
SHELLED = Look.SHELL | Look.QUAD | Look.INVULNERABLE | Look.POWER_SCREEN


@rule
def stage_entities(stage: Stage, world: World, unseen: Entity) -> None:
    shot, scene = stage.shot, stage.canvas.scene
    ceiling = scene.eye.z - scene.cut_depth if scene.cut_depth else FAR
    for slot in range(1, world.slot_count):
        entity = world.entities[slot]
        if not entity.model or not entity.in_use or entity.hidden or entity == unseen:
            continue
        origin = shot.origin_of(entity) if shot.lag else entity.origin
        if entity.brush_model:
            _stage_brush(stage, entity, origin)
        elif Drawing.BEAM in entity.drawing:
            colour = entity.skin >> 8 * (shuffled(world.step + slot) & 3) & 255
            stage.add_beam(Beam(entity.origin, entity.old_origin, entity.frame, colour))
        elif origin.z < ceiling:
            _stage_model(stage, entity, origin)
        if entity.look & EMITTING:
            _stage_emissions(stage, entity, origin)


@inline
def _stage_brush(stage: Stage, entity: Entity, origin: Vec3) -> None:
    if stage.add_thing(origin, stage.shot.angles_of(entity)):
        thing = stage.latest()
        thing.manner, thing.model = Manner.BRUSH, entity.brush_model
        thing.frame = _frame(entity, entity.frame)
        thing.label = tag(label_of(entity), entity) if stage.canvas.wants_labels else 0


@inline
def _stage_model(stage: Stage, entity: Entity, origin: Vec3) -> None:
    names, shot, outfit = stage.gallery.mesh_names, stage.shot, NO_OUTFIT
    if entity.model == PLAYER_MODEL:
        outfit = outfit_of(stage, entity)
    mesh = number_of(names, entity.model) if outfit.body == MISSING else outfit.body
    angles = shot.angles_of(entity)
    if Look.ROTATES in entity.look:
        angles = Vec3(0, 100 * stage.canvas.scene.time, 0)
    if not stage.add_mesh(mesh, origin, angles, _frame(entity, entity.frame), entity.skin):
        return
    thing = stage.latest()
    if outfit.skin != MISSING:
        thing.skin = outfit.skin
    if shot.old_share:
        thing.old_frame, thing.old_share = _frame(entity, shot.old_frame_of(entity)), shot.old_share
    thing.label = tag(label_of(entity), entity) if stage.canvas.wants_labels else 0
    if Drawing.GLOW in entity.drawing:
        thing.manner = Manner.GLOWS
    if Look.BFG in entity.look or Drawing.TRANSLUCENT in entity.drawing:
        thing.opacity = GHOSTLY if Look.BFG in entity.look else GLASSY
    if entity.second_model:
        is_held = entity.model == PLAYER_MODEL
        _add_twin(stage, thing, outfit.weapon if is_held else number_of(names, entity.second_model))
    if entity.look & SHELLED:
        _add_shells(stage, entity, thing)


@rule
def _add_twin(stage: Stage, thing: Thing, mesh: int) -> bool:
    """Another mesh in the same pose."""
    if not stage.add_mesh(mesh, thing.origin, thing.angles, thing.frame):
        return False
    twin = stage.latest()
    twin.old_frame, twin.old_share, twin.label = thing.old_frame, thing.old_share, thing.label
    return True


@inline
def _frame(entity: Entity, frame: int) -> int:
    """The model's frame for one of the entity's."""
    look, half_seconds = entity.look, entity.world.frame // 5
    if look & (Look.FRAMES_0_1 | Look.FRAMES_2_3):
        return half_seconds % 2 + (0 if Look.FRAMES_0_1 in look else 2)
    if Look.ALL_FRAMES in look:
        return half_seconds
    if Look.ALL_FRAMES_FAST in look:
        return entity.world.frame
    poses = entity.species.poses
    is_posed = entity.model == entity.species.model and 0 <= frame < len(poses)
    return poses[frame] if is_posed else frame


@inline
def _shell_colour(entity: Entity) -> Vec3:
    drawing = entity.drawing if Look.SHELL in entity.look else Drawing(0)
    return Vec3(
        Drawing.RED_SHELL in drawing or Look.INVULNERABLE in entity.look,
        Drawing.GREEN_SHELL in drawing,
        Drawing.BLUE_SHELL in drawing or Look.QUAD in entity.look,
    )


@rule
def _add_shells(stage: Stage, entity: Entity, thing: Thing) -> None:
    colour = _shell_colour(entity)
    if colour != ZERO and _add_twin(stage, thing, thing.model):
        _make_shell(stage.latest(), colour)
    if Look.POWER_SCREEN in entity.look and stage.add_model(
        POWER_SCREEN, thing.origin, thing.angles, 0
    ):
        _make_shell(stage.latest(), GREEN)


@inline
def _make_shell(thing: Thing, colour: Vec3) -> None:
    thing.manner, thing.colour, thing.opacity = Manner.SHELL, colour, GHOSTLY


@rule
def _stage_emissions(stage: Stage, entity: Entity, origin: Vec3) -> None:
    """Its light, and the particles about it. Trails are events."""
    look, time = entity.look, stage.canvas.scene.time
    if look & SHINING:
        stage.add_light(origin, 200, YELLOW)
    elif Look.FLIES in look:
        # They stay for a minute, until the corpse next thinks, and come and go by degrees.
        left = entity.think_time - time if entity.think_time else 30
        add_swarm(stage, sprays.FLIES, origin, min(left, 60 - left, 20) / 20)
    elif Look.BFG in look and Look.ALL_FRAMES_FAST in look:
        add_swarm(stage, sprays.BFG_SWARM, origin, 1)
        stage.add_light(origin, 200, GREEN)
    elif Look.BFG in look:
        stage.add_light(origin, BFG_RADII[entity.frame % len(BFG_RADII)], GREEN)
    if Look.TELEPORTER in look:
        for steps in range(int(10 * sprays.TELEPORTER_PAD.motion.longest_life + stage.shot.lag)):
            if (age := 0.1 * (steps - stage.shot.lag)) >= 0:
                seed = entity.world.step - steps
                add_spray(stage, sprays.TELEPORTER_PAD, origin, ZERO, age, seed)
