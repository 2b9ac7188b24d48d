"""q2gym's own models, under the paths by which the game asks for them. Each is built on call."""

from collections.abc import Callable

from . import effects, soldier, supplies, weapons
from .kit.assembly import Model, Sprite

__all__ = ["MODELS", "Model", "Sprite"]

_BY_FOLDER: dict[str, Callable[[], Model]] = {
    "monsters/soldier": soldier.soldier,
    **{f"weapons/v_{name}": each.held for name, each in weapons.HANDLINGS.items()},
    "weapons/v_handgr": weapons.held_grenade,
    **{f"weapons/g_{name}": each.dropped for name, each in weapons.HANDLINGS.items()},
    "items/healing/stimpack": supplies.stimpack,
    "items/healing/medium": supplies.health,
    "items/healing/large": supplies.large_health,
    "items/mega_h": supplies.megahealth,
    "items/ammo/shells/medium": supplies.shells,
    "items/ammo/bullets/medium": supplies.bullets,
    "items/ammo/cells/medium": supplies.cells,
    "items/ammo/rockets/medium": supplies.rockets,
    "items/ammo/slugs/medium": supplies.slugs,
    "items/ammo/grenades/medium": supplies.grenades,
    "items/armor/shard": supplies.armor_shard,
    "items/armor/jacket": supplies.jacket_armor,
    "items/armor/combat": supplies.combat_armor,
    "items/armor/body": supplies.body_armor,
    "items/armor/screen": supplies.power_screen,
    "items/armor/shield": supplies.power_shield,
    "items/armor/effect": effects.screen_field,
    "objects/laser": effects.bolt,
    "objects/rocket": effects.rocket,
    "objects/grenade": effects.grenade,
    "objects/grenade2": effects.hand_grenade,
    "objects/r_explode": effects.fireball,
    "objects/explode": effects.bolt_impact,
    "objects/smoke": effects.smoke,
    "monsters/parasite/segment": effects.tongue,
}

MODELS: dict[str, Callable[[], Model | Sprite]] = {
    **{f"models/{folder}/tris.md2": make for folder, make in _BY_FOLDER.items()},
    "sprites/s_bfg1.sp2": effects.bfg_ball,
    "sprites/s_bfg2.sp2": effects.bfg_flash,
    "sprites/s_bfg3.sp2": effects.bfg_blast,
    "sprites/s_bubble.sp2": effects.bubble,
}
