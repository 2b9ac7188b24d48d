"""The default deathmatch level: a courtyard with two galleries, inside a ring of rooms."""

from ...mapping import Blueprint


def arena() -> Blueprint:
    plan = Blueprint("Arena", theme="base", sky="dusk")
    court = plan.room((-512, 512), (-448, 448), height=352, sky=True)
    plan.block((-112, 112), (-112, 112), (0, 16), "hazard", "tread")
    plan.add("weapon_rocketlauncher", (0, 0))
    plan.start((0, -224), angle=90)

    wings = []
    for side, theme in (1, "rust"), (-1, "lab"):  # each half is the other, turned about
        _half_court(plan, side)
        wing = plan.room(_span(side, 640, 1024), (-448, 448), height=224, theme=theme)
        plan.corridor(court, wing, at=0, width=192, height=160)
        _wing(plan, side)
        wings.append(wing)
    for side in 1, -1:
        passage = plan.room((-1024, 1024), _span(side, 576, 768), height=176, theme="bunker")
        for wing in wings:
            plan.corridor(wing, passage)
        plan.corridor(court, passage, at=0, height=112)
        plan.add("weapon_machinegun", (-384 * side, 672 * side))
        plan.add("ammo_bullets", (-448 * side, 672 * side))
        plan.add("weapon_shotgun", (384 * side, 672 * side))
        plan.add("item_armor_shard", *((x, 704 * side) for x in (-48, 0, 48)))
        plan.deathmatch_start((640, 672 * side), angle=180)
        plan.deathmatch_start((-640, 672 * side), angle=0)

    plan.add("weapon_railgun", (0, 376, 128))
    plan.add("ammo_slugs", (96, 376, 128))
    plan.add("weapon_hyperblaster", (0, -376, 128))
    plan.add("ammo_cells", (-96, -376, 128))
    plan.add("item_armor_combat", (960, 0))
    plan.add("item_health_mega", (-960, 0))
    return plan


def _half_court(plan: Blueprint, side: int) -> None:
    plan.ledge((-512, 512), _span(side, 304, 448), floor=128)
    uphill = "north" if side > 0 else "south"
    plan.stairs(_span(side, 384, 512), _span(side, 112, 304), (0, 128), up=uphill)
    plan.jump_pad((-416 * side, 144 * side), to=(-352 * side, 384 * side, 128))
    for x in -208, 208:
        plan.pillar((x, 328 * side), radius=16, height=112)
    plan.crate((224 * side, -144 * side))
    plan.add("item_health", (336 * side, 400 * side), (-336 * side, 400 * side))
    plan.add("ammo_rockets", (-192 * side, 384 * side, 128))
    plan.deathmatch_start((272 * side, 384 * side, 128), angle=180 + 70 * side)
    plan.deathmatch_start((256 * side, 160 * side), angle=120 + 90 * side)


def _wing(plan: Blueprint, side: int) -> None:
    for y in -176, 176:
        plan.pillar((832 * side, y), radius=32)
    plan.add("weapon_supershotgun", (832 * side, 0))
    plan.add("ammo_shells", (704 * side, 272 * side))
    plan.add("item_health", (704 * side, -272 * side))
    plan.deathmatch_start((944 * side, 320), angle=240 if side > 0 else 300)
    plan.deathmatch_start((944 * side, -320), angle=120 if side > 0 else 60)


def _span(side: int, near: int, far: int) -> tuple[int, int]:
    """From `near` to `far` on one side of the middle."""
    return (near, far) if side > 0 else (-far, -near)
