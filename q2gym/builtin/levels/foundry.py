"""A deathmatch level of close halls round a pit of lava, with the rockets on the bridge."""

from ...mapping import Blueprint, Room


def foundry() -> Blueprint:
    plan = Blueprint("Foundry", theme="rust", sky="night")
    furnace, stores, works, loft = _furnace(plan), _stores(plan), _works(plan), _loft(plan)
    cellar = _cellar(plan)
    plan.corridor(furnace, stores, at=0)
    plan.corridor(furnace, works, at=0)
    plan.corridor(furnace, loft, at=0, floor=128)
    plan.corridor(furnace, cellar, at=0, ramp=True)
    for side in stores, works:
        plan.corridor(side, loft)
        plan.corridor(side, cellar)
    return plan


def _furnace(plan: Blueprint) -> Room:
    hall = plan.room((-448, 448), (-384, 448), height=352)
    for y in (-208, -64), (64, 208):
        plan.pool((-224, 224), y, depth=32, liquid="lava")
    plan.ledge((-320, 320), (320, 448), floor=128)
    plan.lift((320, 448), (320, 448), top=128)
    plan.lift((-448, -320), (320, 448), top=128)
    plan.start((-352, 0), angle=0)
    plan.add("weapon_rocketlauncher", (0, 0))
    plan.add("ammo_rockets", (0, 384))
    plan.add("item_health", (-128, 384), (128, 384))
    plan.add("item_armor_jacket", (192, 384, 128))
    plan.deathmatch_start((-368, -304), angle=90)
    plan.deathmatch_start((368, -304), angle=90)
    plan.deathmatch_start((-192, 384, 128), angle=0)
    plan.sound("world/lava1", (0, 0))
    return hall


def _stores(plan: Blueprint) -> Room:
    room = plan.room((-1024, -576), (-384, 384), height=224, theme="bunker")
    for place in (-832, 128), (-768, 128), (-832, 128), (-800, -144), (-968, 0):
        plan.crate(place)
    plan.crate((-752, -144), small=True)
    plan.add("weapon_supershotgun", (-800, 0))
    plan.add("ammo_shells", (-960, 96), (-960, -96))
    plan.add("item_health", (-640, 304))
    plan.deathmatch_start((-944, 304), angle=315)
    plan.deathmatch_start((-944, -304), angle=45)
    return room


def _works(plan: Blueprint) -> Room:
    room = plan.room((576, 1024), (-384, 384), height=224, theme="reactor")
    for y in -144, 144:
        plan.pillar((800, y), radius=48, texture="pipes")
    plan.sound("world/mach1", room.at())
    plan.add("weapon_chaingun", (800, 0))
    plan.add("ammo_bullets", (960, 64), (960, -64))
    plan.add("item_health", (640, -304))
    plan.deathmatch_start((944, 304), angle=225)
    plan.deathmatch_start((944, -304), angle=135)
    return room


def _loft(plan: Blueprint) -> Room:
    room = plan.room((-896, 896), (640, 896), floor=128, height=224, sky=True)
    plan.add("weapon_hyperblaster", (0, 800))
    plan.add("ammo_cells", (96, 832))
    plan.add("weapon_machinegun", (-608, 768))
    plan.add("weapon_shotgun", (608, 768))
    plan.add("item_health_large", (-96, 832))
    plan.deathmatch_start((-384, 800), angle=180)
    plan.deathmatch_start((384, 800), angle=0)
    return room


def _cellar(plan: Blueprint) -> Room:
    room = plan.room((-896, 896), (-832, -576), floor=-64, height=192, theme="mine")
    plan.add("item_armor_combat", (0, -752))
    plan.add("weapon_grenadelauncher", (-256, -704))
    plan.add("weapon_machinegun", (608, -704))
    plan.add("weapon_shotgun", (-608, -704))
    plan.add("item_health", (256, -768))
    plan.deathmatch_start((-432, -736), angle=180)
    plan.deathmatch_start((432, -736), angle=0)
    return room
