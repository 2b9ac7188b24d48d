"""The last level: over the moat and through the keep, to a boss whose death opens the way out."""

from ...mapping import Blueprint, Room


def citadel() -> Blueprint:
    plan = Blueprint("Citadel", theme="citadel", sky="night")
    keep, court = _keep(plan), _court(plan)
    plan.door(plan.corridor(_approach(plan), keep))
    plan.corridor(keep, _crypt(plan), at=320)
    armoury = _armoury(plan)
    plan.door(plan.corridor(keep, armoury, floor=128), key="red")
    plan.door(plan.corridor(armoury, court))

    vault = plan.room((-128, 128), (3200, 3456), floor=128)
    plan.door(plan.corridor(court, vault), name="vault")
    plan.exit(vault.at())
    return plan


def _approach(plan: Blueprint) -> Room:
    yard = plan.room((-448, 448), (-1024, -128), height=352, sky=True)
    for x in (-448, -112), (112, 448):
        plan.pool(x, (-576, -384), depth=32, liquid="lava")
    for x in (-128, -112), (112, 128):
        plan.block(x, (-592, -368), (0, 32), "trim", "trim")
    for east in -176, 176:
        plan.pillar((east, -224), radius=40, height=256)
    plan.start((0, -912), angle=90)
    plan.add("weapon_chaingun", (0, -768))
    plan.add("ammo_bullets", (-96, -768), (96, -768))
    plan.add("item_health", (-368, -944), (368, -944))
    plan.add("monster_soldier_ss", (-304, -240), (304, -240), angle=270)
    plan.sound("world/lava1", (0, -480))
    return yard


def _keep(plan: Blueprint) -> Room:
    hall = plan.room((-384, 384), (0, 1024), height=352)
    plan.block((-384, 384), (832, 1024), (0, 128), "wall", "tread")
    plan.stairs((-96, 96), (576, 832), (0, 128), up="north")
    plan.lift((256, 384), (704, 832), top=128)
    for place in (-208, 192), (208, 192), (-208, 480), (208, 480):
        plan.pillar(place, radius=36)
    plan.add("monster_berserk", (0, 480), angle=270)
    plan.add("monster_gunner", (-224, 912), angle=290)
    plan.add("item_health", (-320, 64), (320, 64), (-288, 752))
    plan.add("ammo_shells", (176, 752))

    niche = plan.room((400, 560), (256, 416), height=112, theme="bunker")
    plan.door(plan.corridor(hall, niche, width=64, height=96), hidden=True)
    plan.secret(niche)
    plan.add("weapon_railgun", niche.at())
    plan.add("ammo_slugs", niche.at(0.8, 0.8))
    return hall


def _crypt(plan: Blueprint) -> Room:
    crypt = plan.room((-1280, -640), (32, 608), floor=-128, height=256, theme="frost")
    plan.pool((-1120, -800), (128, 512), depth=16)
    for place in (-1040, 208), (-880, 208), (-1040, 432), (-880, 432):
        plan.pillar(place, radius=24, height=272)
    plan.key((-1200, 320), "red")
    plan.add("monster_mutant", (-1184, 512), angle=330)
    plan.add("item_health_large", (-1216, 96), (-704, 544))
    plan.add("ammo_bullets", (-704, 96))
    plan.sound("world/drip_amb", crypt.at())
    return crypt


def _armoury(plan: Blueprint) -> Room:
    room = plan.room((-192, 192), (1152, 1536), floor=128, theme="bunker")
    plan.add("weapon_rocketlauncher", (0, 1280))
    plan.add("item_armor_body", (0, 1376))
    plan.add("ammo_rockets", (-128, 1280), (-128, 1344), (-128, 1408))
    plan.add("ammo_bullets", (128, 1280), (128, 1344))
    plan.add("item_health_large", (128, 1408), (128, 1472))
    return room


def _court(plan: Blueprint) -> Room:
    court = plan.room((-704, 704), (1664, 3072), floor=128, height=384, sky=True)
    for place in (-320, 2048), (320, 2048), (-320, 2624), (320, 2624):
        plan.pillar(place, radius=64, height=256)
    for x in (-704, -608), (608, 704):
        plan.pool(x, (2112, 2624), depth=32, liquid="lava")
    plan.add("monster_supertank", (0, 2752), angle=270, deathtarget="vault")
    plan.add("item_health_large", (-608, 1760), (608, 1760), (-608, 2976), (608, 2976))
    plan.add("ammo_rockets", (-448, 1920), (448, 2784))
    plan.add("ammo_bullets", (448, 1920), (-448, 2784))
    plan.sound("world/wind1", court.at())
    return court
