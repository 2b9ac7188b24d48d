"""A deathmatch level of three floors: a tower in a moat, with pads, ramps and a teleporter."""

from ...mapping import Blueprint

TERRACE, SUMMIT = 128, 256


def spire() -> Blueprint:
    plan = Blueprint("Spire", theme="frost", sky="night")
    plan.room((-768, 768), (-768, 768), height=512, sky=True, light=1.4)
    _tower(plan)
    _terraces(plan)
    _ground(plan)
    return plan


def _tower(plan: Blueprint) -> None:
    plan.pool((-288, 288), (-288, 288), depth=16)
    plan.block((-128, 128), (-128, 128), (-16, SUMMIT - 16), "panel")
    plan.ledge((-176, 176), (-176, 176), floor=SUMMIT)
    plan.jump_pad((0, -448), to=(0, -96, SUMMIT))
    plan.jump_pad((0, 448), to=(0, 96, SUMMIT))
    plan.add("weapon_railgun", (0, 0, SUMMIT))
    plan.add("ammo_slugs", (112, 0, SUMMIT))
    plan.add("item_armor_combat", (-208, 0))
    plan.add("item_health_large", (208, 0))
    for place in (224, 224), (224, -224), (-224, 224), (-224, -224):
        plan.light((*place, 96), 220, (0.45, 0.7, 1))


def _terraces(plan: Blueprint) -> None:
    """One on the east and one on the west, each with a ramp at either end."""
    for x, middle, inward in ((544, 768), 656, 180), ((-768, -544), -656, 0):
        plan.block(x, (-320, 320), (0, TERRACE), "wall", "tread")
        plan.ramp(x, (320, 576), (0, TERRACE), up="south")
        plan.ramp(x, (-576, -320), (0, TERRACE), up="north")
        plan.deathmatch_start((middle, 224), angle=inward)
        plan.deathmatch_start((middle, -224), angle=inward)
        plan.add("item_health", (middle, 96))
    plan.add("weapon_rocketlauncher", (656, 0))
    plan.add("ammo_rockets", (656, -96))
    plan.add("weapon_hyperblaster", (-656, 0))
    plan.add("ammo_cells", (-656, -96))


def _ground(plan: Blueprint) -> None:
    plan.start((0, -608), angle=90)
    plan.teleporter((0, 688), to=(-464, 0), angle=270)
    for east, north in (1, 1), (1, -1), (-1, 1), (-1, -1):
        plan.pillar((384 * east, 384 * north), radius=48, height=224)
        plan.deathmatch_start((672 * east, 688 * north), angle=90 + 90 * east)
        plan.deathmatch_start((208 * east, 672 * north), angle=180 + 90 * north)
        is_short = east == north
        plan.add(
            "weapon_supershotgun" if is_short else "weapon_chaingun", (416 * east, 640 * north)
        )
        plan.add("ammo_shells" if is_short else "ammo_bullets", (448 * east, 192 * north))
    plan.add("item_health", (-96, -704), (96, -704))
