"""Short-lived models: smoke, sparks of impact and fireballs. Their age is counted in steps."""

from ..engine.angles import angles_of
from ..engine.geometry import ZERO, Vec3
from ..jit import rule
from ..render.scene import Manner
from .stage import Stage, shuffled

YELLOW, PINK, GREEN = Vec3(1, 1, 0), Vec3(1, 0.5, 0.5), Vec3(0, 1, 0)
BRIEF = 3  # steps
FIREBALL = "models/objects/r_explode/tris.md2"
FIREBALL_FADES, FIREBALL_DARKENS = 10, 13  # steps


@rule
def smoke(stage: Stage, origin: Vec3, normal: Vec3, steps: int, seed: int) -> None:
    if steps < BRIEF and stage.add_model("models/objects/smoke/tris.md2", origin, ZERO, steps):
        stage.latest().opacity = 1 - steps / BRIEF


@rule
def bolt_impact(stage: Stage, origin: Vec3, normal: Vec3, steps: int, seed: int) -> None:
    if steps < BRIEF:
        opacity, angles = 1 - steps / BRIEF, angles_of(normal) + Vec3(90, 0, 0)
        if stage.add_model("models/objects/explode/tris.md2", origin, angles, steps):
            stage.latest().opacity, stage.latest().manner = opacity, Manner.FULL_BRIGHT
        stage.add_light(origin, 150 * opacity, YELLOW)


@rule
def rocket_fireball(stage: Stage, origin: Vec3, normal: Vec3, steps: int, seed: int) -> None:
    if steps < 14:
        _fireball(stage, origin, 15 * (shuffled(seed) & 1), steps, seed)


@rule
def grenade_fireball(stage: Stage, origin: Vec3, normal: Vec3, steps: int, seed: int) -> None:
    if steps < 18:
        _fireball(stage, origin, 30, steps, seed)


@rule
def bfg_flash(stage: Stage, origin: Vec3, normal: Vec3, steps: int, seed: int) -> None:
    if steps < BRIEF:
        if stage.add_model("sprites/s_bfg2.sp2", origin, ZERO, steps + 1):
            stage.latest().opacity = 1 - steps / 16
        stage.add_light(origin, 350 * (1 - steps / 16), GREEN)


@rule
def _fireball(stage: Stage, origin: Vec3, first_frame: int, steps: int, seed: int) -> None:
    strength, angles = max(1 - steps / 16, 0), Vec3(0, shuffled(seed) % 360, 0)
    skin = steps // 2 if steps < FIREBALL_FADES else 5 if steps < FIREBALL_DARKENS else 6
    if stage.add_model(FIREBALL, origin, angles, first_frame + steps, skin):
        stage.latest().manner = Manner.FULL_BRIGHT
        stage.latest().opacity = 1 if steps < FIREBALL_FADES else strength
    stage.add_light(origin, 350 * strength, PINK)
