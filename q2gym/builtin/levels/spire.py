"""A deathmatch level of three floors: a tower in a moat, with pads, ramps and a teleporter."""

from ...mapping import Blueprint, Room

TERRACE, SUMMIT, ROOF = 128, 256, 448
CORNERS = (1, 1), (1, -1), (-1, 1), (-1, -1)
AMBER = 1, 0.65, 0.3


def spire() -> Blueprint:
    plan = Blueprint("Spire", theme="frost", sky="night")
    yard = plan.room((-768, 768), (-768, 768), height=384, sky=True, light=1.4)
    plan.room(yard.x, yard.y, floor=yard.ceiling, height=448, sky=True, walls="sky")
    _tower(plan)
    _terraces(plan)
    _ground(plan)
    _halls(plan, yard)
    return plan


def _tower(plan: Blueprint) -> None:
    """It stands on four legs, and carries a mast."""
    plan.pool((-288, 288), (-288, 288), depth=16)
    for east, north in CORNERS:
        plan.pillar((96 * east, 96 * north), 32, 128, "q2gym/rust/pillar")
        plan.pillar((144 * east, 144 * north, SUMMIT), 16, ROOF - SUMMIT, "q2gym/rust/pillar")
        plan.light((208 * east, 208 * north, 144), 240, AMBER)
        plan.light((112 * east, 112 * north, ROOF + 112), 220, (1, 0.3, 0.2))
    plan.block((-128, 128), (-128, 128), (112, SUMMIT - 16), "q2gym/rust/panel")
    plan.block((-176, 176), (-176, 176), (SUMMIT - 16, SUMMIT), "hazard", "q2gym/rust/floor")
    plan.block((-160, 160), (-160, 160), (ROOF, ROOF + 32), "q2gym/rust/trim", "q2gym/rust/floor")
    for radius, rise, height in (72, 32, 96), (40, 128, 96), (12, 224, 144):
        plan.pillar((0, 0, ROOF + rise), radius, height, "pipes")
    plan.light((0, 0, ROOF - 64), 260, AMBER)
    plan.light((0, 0, 72), 200, AMBER)
    plan.jump_pad((0, -448), to=(0, -96, SUMMIT))
    plan.jump_pad((0, 448), to=(0, 96, SUMMIT))
    plan.add("weapon_railgun", (0, 0, SUMMIT))
    plan.add("ammo_slugs", (96, 0, SUMMIT))
    plan.add("item_armor_combat", (0, 0))


def _terraces(plan: Blueprint) -> None:
    """One on the east and one on the west, each with a ramp at either end."""
    for x, middle, inward in ((544, 768), 656, 180), ((-768, -544), -656, 0):
        plan.block(x, (-320, 320), (0, TERRACE), "wall", "tread")
        plan.ramp(x, (320, 576), (0, TERRACE), up="south")
        plan.ramp(x, (-576, -320), (0, TERRACE), up="north")
        plan.deathmatch_start((middle, 224), angle=inward)
        plan.deathmatch_start((middle, -224), angle=inward)
        plan.add("item_health", (middle, 96))
        plan.light((middle, 0, TERRACE + 96), 240, AMBER)
    plan.add("weapon_rocketlauncher", (656, 0))
    plan.add("ammo_rockets", (656, -96))
    plan.add("weapon_hyperblaster", (-656, 0))
    plan.add("ammo_cells", (-656, -96))


def _ground(plan: Blueprint) -> None:
    plan.start((0, -608), angle=90)
    for east, north in CORNERS:
        plan.pillar((384 * east, 384 * north), radius=48, height=224)
        plan.deathmatch_start((672 * east, 688 * north), angle=90 + 90 * east)
        is_short = east == north
        plan.add(
            "weapon_supershotgun" if is_short else "weapon_chaingun", (128 * east, 656 * north)
        )
        plan.add("ammo_shells" if is_short else "ammo_bullets", (448 * east, 192 * north))


def _halls(plan: Blueprint, yard: Room) -> None:
    """Shelter from the railgun, to the north and the south. A teleporter joins them."""
    for y, middle, theme in ((896, 1216), 1056, "reactor"), ((-1216, -896), -1056, "bunker"):
        hall = plan.room((-512, 512), y, theme=theme)
        for x in -384, 384:
            plan.corridor(yard, hall, at=x)
            plan.deathmatch_start((x * 0.6, middle), angle=0 if x > 0 else 180)
        plan.add("item_health", (-96, middle), (96, middle))
    plan.teleporter((0, 1136), to=(0, -1136), angle=90)
    plan.add("item_health_large", (0, 976))
    plan.add("item_armor_jacket", (0, -976))
