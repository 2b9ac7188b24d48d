"""What entities look like."""

from ..engine.geometry import ZERO, Vec3
from ..game.state import MAX_PLAYERS, PLAYER_MODEL, Drawing, Entity, Look
from ..jit import inline, rule
from ..render.scene import Beam, Manner
from ..render.scenery import MISSING, number_of
from . import sprays
from .flares import GREEN, YELLOW
from .labels import label_of
from .sprays import add_spray
from .stage import Stage, shuffled

GLASSY, GHOSTLY = 0.7, 0.3  # opacities
BFG_RADII = (300, 400, 600, 300, 150, 75)  # of the light, by the explosion's frame
POWER_SCREEN = "models/items/armor/effect/tris.md2"
MALE, MALE_WEAPON = "players/male/tris.md2", "players/male/weapon.md2"
GRUNT = "players/male/grunt.pcx"
SHINING = Look.ROCKET | Look.BLASTER | Look.HYPERBLASTER
EMITTING = SHINING | Look.BFG | Look.FLIES | Look.TELEPORTER
SHELLED = Look.SHELL | Look.QUAD | Look.INVULNERABLE | Look.POWER_SCREEN


@rule
def stage_entities(stage: Stage, viewer: Entity) -> None:
    """All but the one whose eyes these are."""
    world = viewer.world
    for slot in range(1, world.slot_count):
        entity = world.entities[slot]
        if entity.model and entity.in_use and not entity.hidden and entity != viewer:
            if entity.brush_model:
                _stage_brush(stage, entity)
            elif Drawing.BEAM in entity.drawing:
                colour = entity.skin >> 8 * (shuffled(world.step + slot) & 3) & 255
                stage.add_beam(Beam(entity.origin, entity.old_origin, entity.frame, colour))
            else:
                _stage_model(stage, entity)
            if entity.look & EMITTING:
                _stage_emissions(stage, entity)


@inline
def _stage_brush(stage: Stage, entity: Entity) -> None:
    if stage.add_thing(entity.origin, entity.angles):
        thing = stage.latest()
        thing.manner, thing.model, thing.frame = Manner.BRUSH, entity.brush_model, _frame(entity)
        thing.label = label_of(entity) if stage.canvas.wants_labels else 0


@inline
def _stage_model(stage: Stage, entity: Entity) -> None:
    model, second_model, skin = entity.model, entity.second_model, MISSING
    if model == PLAYER_MODEL:
        model, weapon, skin = _outfit(stage, entity)
        second_model = weapon if second_model else ""
    angles = Vec3(0, 100 * entity.world.time, 0) if Look.ROTATES in entity.look else entity.angles
    frame = _frame(entity)
    if not stage.add_model(model, entity.origin, angles, frame, entity.skin):
        return
    thing = stage.latest()
    thing.skin = thing.skin if skin == MISSING else skin
    thing.label = label_of(entity) if stage.canvas.wants_labels else 0
    if Drawing.GLOW in entity.drawing:
        thing.manner = Manner.GLOWS
    if Look.BFG in entity.look or Drawing.TRANSLUCENT in entity.drawing:
        thing.opacity = GHOSTLY if Look.BFG in entity.look else GLASSY
    if second_model and stage.add_model(second_model, entity.origin, angles, frame):
        stage.latest().label = thing.label
    if entity.look & SHELLED:
        _add_shell(stage, model, entity.origin, angles, frame, _shell_colour(entity))
        if Look.POWER_SCREEN in entity.look:
            _add_shell(stage, POWER_SCREEN, entity.origin, angles, 0, GREEN)


@inline
def _frame(entity: Entity) -> int:
    look, half_seconds = entity.look, entity.world.frame // 5
    if look & (Look.FRAMES_0_1 | Look.FRAMES_2_3):
        return half_seconds % 2 + (0 if Look.FRAMES_0_1 in look else 2)
    if Look.ALL_FRAMES in look:
        return half_seconds
    if Look.ALL_FRAMES_FAST in look:
        return entity.world.frame
    poses = entity.species.poses
    is_posed = entity.model == entity.species.model and 0 <= entity.frame < len(poses)
    return poses[entity.frame] if is_posed else entity.frame


@rule
def _outfit(stage: Stage, body: Entity) -> tuple[str, str, int]:
    """A player's two models and its skin. If the data lacks its choice, it is a male grunt."""
    gallery, profile = stage.gallery, body.world.players[body.skin % MAX_PLAYERS].carried.profile
    skin = number_of(gallery.skin_names, profile.skin_file)
    if skin == MISSING or number_of(gallery.mesh_names, profile.body_file) == MISSING:
        return MALE, MALE_WEAPON, number_of(gallery.skin_names, GRUNT)
    return profile.body_file, profile.weapon_file, skin


@inline
def _shell_colour(entity: Entity) -> Vec3:
    drawing = entity.drawing if Look.SHELL in entity.look else Drawing(0)
    return Vec3(
        Drawing.RED_SHELL in drawing or Look.INVULNERABLE in entity.look,
        Drawing.GREEN_SHELL in drawing,
        Drawing.BLUE_SHELL in drawing or Look.QUAD in entity.look,
    )


@rule
def _add_shell(
    stage: Stage, model: str, origin: Vec3, angles: Vec3, frame: int, colour: Vec3
) -> None:
    if colour != ZERO and stage.add_model(model, origin, angles, frame):
        shell = stage.latest()
        shell.manner, shell.colour, shell.opacity = Manner.SHELL, colour, GHOSTLY


@rule
def _stage_emissions(stage: Stage, entity: Entity) -> None:
    """Its light, and the particles about it. Trails are events."""
    look, origin, step = entity.look, entity.origin, entity.world.step
    if look & SHINING:
        stage.add_light(origin, 200, YELLOW)
    elif Look.FLIES in look:
        add_spray(stage, sprays.FLIES, origin, ZERO, 0, step + entity.slot)
    elif Look.BFG in look and Look.ALL_FRAMES_FAST in look:
        add_spray(stage, sprays.BFG_SWARM, origin, ZERO, 0.05, step + entity.slot)
        stage.add_light(origin, 200, GREEN)
    elif Look.BFG in look:
        stage.add_light(origin, BFG_RADII[entity.frame % len(BFG_RADII)], GREEN)
    if Look.TELEPORTER in look:
        for steps in range(int(10 * sprays.TELEPORTER_PAD.motion.longest_life)):
            add_spray(stage, sprays.TELEPORTER_PAD, origin, ZERO, 0.1 * steps, step - steps)
