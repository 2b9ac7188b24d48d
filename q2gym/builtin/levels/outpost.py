"""The first level: up the tower for the blue key, and out through the pump house."""

from ...mapping import Blueprint, Room


def outpost() -> Blueprint:
    plan = Blueprint("Outpost", theme="base", sky="dusk")
    landing = _landing(plan)
    gatehouse = _gatehouse(plan)
    yard = _yard(plan)
    plan.door(plan.corridor(landing, gatehouse))
    plan.corridor(gatehouse, yard, width=192, height=160)
    plan.door(plan.corridor(yard, _watch_room(plan), at=0, floor=128))
    stores = _stores(plan)
    plan.door(plan.corridor(yard, stores, at=1936), key="blue")
    plan.corridor(stores, _pump_house(plan))
    return plan


def _landing(plan: Blueprint) -> Room:
    gorge = plan.room((-128, 640), (-64, 576), 0, 288, sky=True, walls="rock", ground="dirt")
    for place, radius, height in [
        ((-112, -32), 160, 256),
        ((-96, 560), 144, 224),
        ((224, 576), 128, 192),
        ((272, -64), 112, 160),
        ((608, 560), 128, 256),
        ((624, -48), 112, 208),
    ]:
        plan.boulder(place, radius, height)
    plan.block((608, 640), (144, 192), (0, 176), "pillar")
    plan.block((608, 640), (320, 368), (0, 176), "pillar")
    plan.block((592, 640), (128, 384), (144, 192), "trim")
    plan.crate((384, 432))
    plan.crate((384, 432), small=True)
    plan.crate((440, 400), small=True)
    plan.start((32, 256), angle=0)
    plan.add("weapon_shotgun", (288, 256))
    plan.add("item_armor_shard", (416, 128), (464, 128))
    plan.add("monster_soldier_light", (528, 384), angle=0)
    plan.sound("world/wind1", gorge.at())
    return gorge


def _gatehouse(plan: Blueprint) -> Room:
    hall = plan.room((768, 1280), (0, 512))
    plan.crate((832, 64))
    plan.crate((896, 56))
    plan.crate((832, 64))
    plan.add("misc_explobox", (1184, 432))
    plan.add("monster_soldier_light", (1136, 400), (1168, 96), angle=180)
    plan.add("ammo_shells", (1024, 64))
    plan.add("item_health", (832, 448))

    cache = plan.room((1024, 1216), (528, 688), height=128, theme="bunker")
    plan.door(plan.corridor(hall, cache, width=64, height=96, at=1120), hidden=True)
    plan.secret(cache)
    plan.add("item_armor_combat", cache.at())
    return hall


def _yard(plan: Blueprint) -> Room:
    """A canal runs through it, and a gallery along its far wall."""
    yard = plan.room((1408, 2304), (-192, 704), height=320, sky=True)
    canal = plan.pool((1664, 1824), (-192, 704), depth=96)
    plan.ledge((1664, 1824), (176, 336), floor=0)
    plan.stairs((1664, 1824), (512, 704), (-96, 0), up="north")
    plan.ledge((2144, 2304), (-192, 448), floor=128)
    plan.pillar((2168, 192), radius=16, height=112)
    plan.pillar((2168, -64), radius=16, height=112)
    plan.lift((2176, 2304), (448, 576), top=128)
    for place in (1472, 624), (1536, 632), (1472, 624), (1920, -112), (1984, -120):
        plan.crate(place)
    plan.sound("world/water1", (1744, 0))
    plan.add("weapon_machinegun", (1744, 256, 0))
    plan.add("ammo_bullets", (1488, -112), (2240, 64))
    plan.add("item_health", (1536, -112), (2240, 320))
    plan.add("item_armor_jacket", (2240, -128, 128))
    plan.add("monster_soldier", (1984, 64), (2000, 480), angle=180)
    plan.add("monster_soldier_light", (2208, 128, 128), angle=180)

    cistern = plan.room((1632, 1856), (-512, -320), -96, 192, theme="mine")
    drain = plan.corridor(canal, cistern, width=96, height=72)
    plan.flood(drain.x, drain.y, (-96, -24))
    plan.flood(cistern.x, cistern.y, (-96, -8))
    plan.block(cistern.x, (-512, -432), (-96, 0))
    plan.secret(cistern)
    plan.add("weapon_supershotgun", (1744, -472))
    plan.add("item_health_mega", (1808, -472))
    return yard


def _watch_room(plan: Blueprint) -> Room:
    room = plan.room((2432, 2880), (-224, 224), floor=128, theme="lab")
    plan.block((2848, 2880), (-128, 128), (160, 224), "screen", top="trim")
    plan.block((2704, 2800), (-48, 48), (128, 144), "hazard", top="tread")
    plan.sound("world/comp_hum1", (2816, 0))
    plan.key((2752, 0), "blue")
    plan.add("monster_infantry", (2720, 144), angle=200)
    plan.add("item_health_large", (2496, -160))
    plan.add("ammo_shells", (2496, 160))
    return room


def _stores(plan: Blueprint) -> Room:
    stores = plan.room((1664, 2176), (832, 1344), height=224, theme="bunker")
    for place in (2112, 1280), (2048, 1280), (2112, 1216), (2112, 1280), (1792, 928), (2048, 1056):
        plan.crate(place)
    plan.add("monster_soldier_ss", (1888, 1248), angle=270)
    plan.add("monster_soldier", (1744, 1216), angle=300)
    plan.add("ammo_bullets", (2112, 896))
    plan.add("item_health", (2112, 960), (1728, 1280))
    return stores


def _pump_house(plan: Blueprint) -> Room:
    hall = plan.room((832, 1472), (832, 1344), floor=-96, height=256, theme="rust")
    for y in (864, 976), (1200, 1312):
        plan.pool((960, 1344), y, depth=24)
    for place in (1056, 920), (1248, 920), (1056, 1256), (1248, 1256):
        plan.pillar(place, texture="pipes", height=280)
    plan.add("monster_infantry", (992, 1088), angle=0)
    plan.sound("world/pump1", hall.at())
    plan.exit((896, 1088), to="refinery")
    return hall
