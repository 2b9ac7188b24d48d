"""Short-lived models: smoke, sparks of impact and fireballs. Their age is counted in steps."""

import math

from ..engine.angles import angles_of
from ..engine.geometry import ZERO, Vec3
from ..jit import inline, rule
from ..render.scene import Manner
from .stage import Stage, shuffled

YELLOW, PINK, GREEN = Vec3(1, 1, 0), Vec3(1, 0.5, 0.5), Vec3(0, 1, 0)
BRIEF = 3  # steps
SMOKE, FLASH = "models/objects/smoke/tris.md2", "models/objects/flash/tris.md2"
IMPACT, FIREBALL = "models/objects/explode/tris.md2", "models/objects/r_explode/tris.md2"
FIREBALL_FADES, FIREBALL_DARKENS = 10, 13  # steps


@rule
def smoke(stage: Stage, origin: Vec3, normal: Vec3, steps: float, seed: int) -> None:
    if steps < BRIEF and _add(stage, SMOKE, origin, ZERO, steps):
        stage.latest().opacity = 1 - steps / BRIEF
    if steps < 1 and _add(stage, FLASH, origin, ZERO, steps):
        stage.latest().manner = Manner.FULL_BRIGHT


@rule
def bolt_impact(stage: Stage, origin: Vec3, normal: Vec3, steps: float, seed: int) -> None:
    if steps < BRIEF:
        opacity, angles = 1 - steps / BRIEF, angles_of(normal) + Vec3(90, 0, 0)
        if _add(stage, IMPACT, origin, angles, steps):
            stage.latest().opacity, stage.latest().manner = opacity, Manner.FULL_BRIGHT
        stage.add_light(origin, 150 * opacity, YELLOW)


@rule
def rocket_fireball(stage: Stage, origin: Vec3, normal: Vec3, steps: float, seed: int) -> None:
    if steps < 14:
        _fireball(stage, origin, 15 * (shuffled(seed) & 1), steps, seed)


@rule
def grenade_fireball(stage: Stage, origin: Vec3, normal: Vec3, steps: float, seed: int) -> None:
    if steps < 18:
        _fireball(stage, origin, 30, steps, seed)


@rule
def bfg_flash(stage: Stage, origin: Vec3, normal: Vec3, steps: float, seed: int) -> None:
    if steps < BRIEF:
        if stage.add_model("sprites/s_bfg2.sp2", origin, ZERO, int(steps) + 1):
            stage.latest().opacity = 1 - steps / 16
        stage.add_light(origin, 350 * (1 - steps / 16), GREEN)


@rule
def _fireball(stage: Stage, origin: Vec3, first_frame: int, steps: float, seed: int) -> None:
    strength, angles = max(1 - steps / 16, 0), Vec3(0, shuffled(seed) % 360, 0)
    skin = int(steps) // 2 if steps < FIREBALL_FADES else 5 if steps < FIREBALL_DARKENS else 6
    if _add(stage, FIREBALL, origin, angles, first_frame + steps, skin):
        stage.latest().manner = Manner.FULL_BRIGHT
        stage.latest().opacity = 1 if steps < FIREBALL_FADES else strength
    stage.add_light(origin, 350 * strength, PINK)


@inline
def _add(stage: Stage, model: str, origin: Vec3, angles: Vec3, frame: float, skin: int = 0) -> bool:
    """Between two of its frames."""
    following = math.ceil(frame)
    if not stage.add_model(model, origin, angles, following, skin):
        return False
    stage.latest().old_frame, stage.latest().old_share = following - 1, following - frame
    return True
