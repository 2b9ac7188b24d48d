"""The second level: a button opens the laboratory, which has the red key to the reactor."""

from ...mapping import Blueprint, Room


def refinery() -> Blueprint:
    plan = Blueprint("Refinery", theme="rust", sky="dusk")
    vats = _vats(plan)
    plan.door(plan.corridor(_dock(plan), vats))
    plan.corridor(vats, _quarry(plan), at=448)
    plan.door(plan.corridor(vats, _laboratory(plan), at=448), name="laboratory")
    plan.door(plan.corridor(vats, _reactor(plan), floor=160), key="red")
    return plan


def _dock(plan: Blueprint) -> Room:
    dock = plan.room((-192, 192), (-512, -128))
    plan.start((0, -400), angle=90)
    plan.crate((-136, -184))
    plan.crate((136, -456))
    plan.add("ammo_shells", (128, -192))
    plan.add("weapon_supershotgun", (0, -272))
    return dock


def _vats(plan: Blueprint) -> Room:
    """Four pits of slime, with a gallery at the far end."""
    hall = plan.room((-448, 448), (0, 1024), height=384)
    for x in (-320, -96), (96, 320):
        for y in (128, 352), (544, 736):
            plan.pool(x, y, depth=16, liquid="slime")
            plan.pillar(((x[0] + x[1]) / 2, (y[0] + y[1]) / 2), 48, height=400, texture="pipes")
    plan.ledge((-448, 320), (864, 1024), floor=160)
    plan.lift((320, 448), (896, 1024), top=160)
    plan.ladder((-400, 848), top=160, facing="north")
    plan.add("monster_soldier", (0, 704), (-384, 608), angle=270)
    plan.add("monster_soldier_ss", (-192, 928, 160), angle=290)
    plan.add("monster_flyer", (256, 448, 224), angle=250)
    plan.add("item_health", (-384, 64), (384, 64), (0, 960))
    plan.add("ammo_bullets", (-128, 960), (-384, 960, 160))
    plan.sound("world/steam1", (0, 448))
    plan.add("item_armor_jacket", (0, 448))

    niche = plan.room((-336, -176), (1040, 1200), height=112, theme="bunker")
    plan.door(plan.corridor(hall, niche, width=64, height=96), hidden=True)
    plan.secret(niche)
    plan.add("item_quad", niche.at())
    return hall


def _quarry(plan: Blueprint) -> Room:
    quarry = plan.room(
        (-1536, -640), (64, 896), -64, 384, sky=True, theme="mine", walls="rock", ground="dirt"
    )
    plan.pool((-1152, -896), (640, 896), depth=64)
    plan.ramp((-1152, -896), (640, 768), (-128, -64), up="south")
    for place, radius, height in [
        ((-688, 96), 160, 288),
        ((-672, 864), 144, 256),
        ((-1040, 64), 128, 176),
        ((-1504, 880), 176, 320),
        ((-976, 416), 56, 80),
    ]:
        plan.boulder(place, radius, height)
    plan.block((-1536, -1344), (192, 576), (-64, 32), "wall", "tread")
    plan.ramp((-1344, -1152), (256, 384), (-64, 32), up="west")
    plan.block((-1536, -1504), (320, 448), (32, 160), "panel")
    plan.button((-1488, 384), "west", opens="laboratory", message="The laboratory is open.")
    plan.add("monster_berserk", (-1184, 512), angle=0)
    plan.add("monster_infantry", (-1424, 496), angle=0)
    plan.add("weapon_chaingun", (-1440, 256))
    plan.add("ammo_bullets", (-1392, 232), (-800, 640))
    plan.add("item_health_large", (-1264, 160))
    plan.add("item_adrenaline", (-1024, 848))
    plan.sound("world/wind2", quarry.at())
    return quarry


def _laboratory(plan: Blueprint) -> Room:
    lab = plan.room((576, 1216), (192, 704), theme="lab")
    for y in (288, 336), (560, 608):
        plan.block((736, 992), y, (0, 40), "panel", "grate")
    plan.block((1184, 1216), (352, 544), (48, 112), "screen", top="trim")
    plan.key((1120, 448), "red")
    plan.add("monster_parasite", (1088, 288), angle=180)
    plan.add("monster_soldier_ss", (1072, 624), angle=200)
    plan.add("item_health", (640, 256), (640, 640))
    plan.add("ammo_shells", (864, 240))
    plan.add("item_armor_combat", (864, 656))
    plan.sound("world/comp_hum2", (1152, 448))
    return lab


def _reactor(plan: Blueprint) -> Room:
    hall = plan.room((-384, 384), (1280, 2048), floor=160, height=320, theme="reactor")
    plan.pool((-112, 112), (1552, 1776), depth=16, liquid="slime")
    plan.pillar((0, 1664), radius=64, height=336, texture="pipes")
    plan.add("monster_gunner", (224, 1888), angle=250)
    plan.add("monster_soldier", (-240, 1808), angle=290)
    plan.add("item_health", (-320, 1344), (320, 1344))
    plan.add("weapon_grenadelauncher", (-304, 1968))
    plan.sound("world/force1", (0, 1520))
    plan.exit((0, 1968), to="citadel")
    return hall
