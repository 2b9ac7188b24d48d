"""Monsters. Each species has one throat for all its cries, and noises of its own."""

from collections.abc import Callable
from functools import partial

from .parts import (
    arc,
    beeps,
    blast,
    charge,
    clank,
    click,
    gunshot,
    hiss,
    hum,
    latch,
    launch,
    motor,
    servo,
    sparks,
    splash,
    squelch,
    stomp,
    thump,
    whoosh,
    wind,
    zap,
)
from .signals import (
    LOUD,
    PLAIN,
    QUIET,
    SOFT,
    Recipe,
    Signal,
    after,
    band,
    loop,
    mix,
    noise,
    pulse,
    repeated,
    saw,
    swell,
)
from .throats import Throat
from .weapons import bfg_shot, pop

SOLDIER = Throat(150, 0.95, rasp=0.3, metal=0.25, metal_pitch=55)
INFANTRY = Throat(96, 1.12, rasp=0.5, call=(0.18, 0.35))
GUNNER = Throat(112, 1.05, rasp=0.3, metal=0.7, metal_pitch=165, call=(0.14, 0.14, 0.45))
BERSERK = Throat(128, 1.2, rasp=0.95, breath=0.3, call=(0.3, 0.2, 0.3))
GLADIATOR = Throat(70, 1.35, rasp=0.6, metal=0.4, metal_pitch=35, echo=0.3, call=(0.45, 0.6))
CHICK = Throat(245, 0.85, rasp=0.12, breath=0.25, metal=0.2, metal_pitch=110, call=(0.12, 0.55))
MEDIC = Throat(
    88, 0.9, rasp=0.35, breath=0.35, metal=0.5, metal_pitch=420, trill=9, call=(0.35, 0.18)
)
BRAIN = Throat(175, 1.45, rasp=0.2, metal=0.85, metal_pitch=310, trill=6, call=(0.9,))
MUTANT = Throat(58, 1.6, rasp=1, breath=0.45, trill=24, call=(1.3,))
PARASITE = Throat(330, 0.7, rasp=0.8, breath=0.45, trill=31, call=(0.09, 0.09, 0.09, 0.4))
FLIPPER = Throat(210, 1.9, rasp=0.4, trill=15, call=(0.25, 0.25))
FLYER = Throat(
    640, 0.45, rasp=0.05, breath=0.03, metal=0.6, metal_pitch=900, trill=19, call=(0.07, 0.07, 0.2)
)
FLOATER = Throat(
    400, 0.8, rasp=0, breath=0, metal=1, metal_pitch=130, trill=11, call=(0.2, 0.1, 0.1, 0.2)
)
HOVER = Throat(195, 0.75, rasp=0.3, metal=0.75, metal_pitch=640, call=(0.12, 0.3, 0.15))
TANK = Throat(52, 1.5, rasp=0.5, metal=0.7, metal_pitch=95, echo=0.35, call=(0.25, 0.25, 0.5))
SUPERTANK = Throat(42, 1.8, rasp=0.7, metal=0.55, metal_pitch=210, echo=0.5)
HORNET = Throat(82, 1.25, rasp=0.6, metal=0.8, metal_pitch=270, trill=38, echo=0.5)
JORG = Throat(46, 2, rasp=0.4, metal=0.9, metal_pitch=62, trill=7, echo=0.6)
MAKRON = Throat(
    64, 1.3, rasp=0.45, metal=0.45, metal_pitch=128, echo=0.8, call=(0.3, 0.5, 0.2, 0.8)
)
CAPTIVE = Throat(165, 0.97, rasp=0.1, breath=0.3)


def _cries(
    folder: str,
    throat: Throat,
    *,
    sight: str = "",
    search: str = "",
    idle: str = "",
    pain: str = "",
    death: str = "",
) -> dict[str, Recipe]:
    """Each of the last five is the names of some files, with spaces between."""
    slowness = max(throat.size, 0.7)
    kinds: list[tuple[str, float, Callable[[int], Signal]]] = [
        (sight, LOUD, throat.alert),
        (search, SOFT, throat.question),
        (idle, SOFT, throat.mutter),
        (pain, PLAIN, partial(throat.pain, seconds=round(0.4 * slowness, 1))),
        (death, LOUD, partial(throat.death, seconds=round(1.2 * slowness, 1))),
    ]
    return {
        f"{folder}/{name}": Recipe(loudness, partial(say, round(throat.pitch) + take))
        for names, loudness, say in kinds
        for take, name in enumerate(names.split())
    }


def _swing(pitch: float) -> Recipe:
    return Recipe(PLAIN, lambda: whoosh(0.32, pitch))


def _blow(pitch: float) -> Recipe:
    return Recipe(PLAIN, lambda: mix(squelch(0.3, pitch), 0.6 * click(2 * pitch)))


def _stride(pitch: float) -> Recipe:
    return Recipe(PLAIN, lambda: mix(stomp(0.45, pitch), after(0.12, 0.08 * hiss(0.4, 50 * pitch))))


def _mechanism(seconds: float, *pitch: float) -> Recipe:
    """A motor runs, and locks."""
    return Recipe(SOFT, lambda: mix(0.4 * servo(seconds, *pitch), latch(4 * pitch[-1], seconds)))


def _wreck(throat: Throat) -> Recipe:
    """A flying machine's end."""
    return Recipe(LOUD, lambda: mix(throat.death(0, 0.7), 0.3 * sparks(0.6, throat.pitch / 4)))


def _flies() -> Signal:
    wings = [saw(pitch * (1 + 0.05 * noise(2, 1, pitch / 40))) for pitch in (190, 220, 255)]
    return band(mix(*wings), 200, 2500) * (0.1 + swell(2) ** 0.3)


# fmt: off
SOUNDS = {
    **_cries("soldier", SOLDIER, sight="solsght1", search="solsrch1", idle="solidle1",
             pain="solpain1 solpain2 solpain3", death="soldeth1 soldeth2 soldeth3"),
    "soldier/solatck1": Recipe(PLAIN, lambda: mix(gunshot(0.4, 108), 0.3 * latch(1200, 0.5, 0.65))),
    "soldier/solatck2": Recipe(PLAIN, lambda: zap(0.22, 640)),
    "soldier/solatck3": Recipe(PLAIN, lambda: gunshot(0.12, 170)),

    **_cries("infantry", INFANTRY, sight="infsght1", search="infsrch1", idle="infidle1",
             pain="infpain1 infpain2", death="infdeth1 infdeth2"),
    "infantry/infatck1": Recipe(PLAIN, lambda: gunshot(0.14, 104)),
    "infantry/infatck2": _swing(520),
    "infantry/infatck3": Recipe(SOFT, lambda: latch(1100, 0, 0.14)),
    "infantry/melee2": _blow(650),
    "infantry/inflies1": loop(QUIET, _flies),

    **_cries("gunner", GUNNER, sight="sight1", search="gunsrch1", idle="gunidle1",
             pain="gunpain1 gunpain2", death="death1"),
    "gunner/gunatck1": _mechanism(0.35, 140, 260),
    "gunner/gunatck2": Recipe(PLAIN, lambda: gunshot(0.12, 84, crack=1.6)),
    "gunner/gunatck3": Recipe(PLAIN, lambda: pop(88)),

    **_cries("berserk", BERSERK, sight="sight", search="bersrch1", idle="beridle1",
             pain="berpain2", death="berdeth2"),
    "berserk/attack": Recipe(PLAIN, lambda: mix(whoosh(0.4, 1100), 0.8 * BERSERK.grunt(0, 0.3))),

    **_cries("gladiator", GLADIATOR, sight="sight", search="gldsrch1", idle="gldidle1",
             pain="pain gldpain2", death="glddeth2"),
    "gladiator/railgun": Recipe(PLAIN, lambda: charge(0.8, 220, 1800)),
    "gladiator/melee1": _mechanism(0.3, 90, 170),
    "gladiator/melee2": Recipe(PLAIN, lambda: mix(squelch(0.35, 750), 0.7 * clank(0.4, 480))),
    "gladiator/melee3": _swing(700),

    **_cries("chick", CHICK, sight="chksght1", idle="chkidle1 chkidle2",
             pain="chkpain1 chkpain2 chkpain3", death="chkdeth1 chkdeth2"),
    "chick/chkatck1": _mechanism(0.5, 200, 380),
    "chick/chkatck2": Recipe(LOUD, lambda: launch(0.8, 96)),
    "chick/chkatck3": _swing(1900),
    "chick/chkatck5": Recipe(SOFT, lambda: latch(950, 0, 0.12, 0.3)),

    **_cries("medic", MEDIC, sight="medsght1", search="medsrch1", idle="idle",
             pain="medpain1 medpain2", death="meddeth1"),
    "medic/medatck1": Recipe(PLAIN, lambda: zap(0.16, 880)),
    "medic/medatck2": Recipe(SOFT, lambda: servo(0.4, 240, 620)),
    "medic/medatck3": _blow(1200),
    "medic/medatck4": Recipe(SOFT, lambda: mix(charge(1, 260, 780), 0.4 * beeps((24,) * 4, 0.25))),
    "medic/medatck5": _mechanism(0.4, 620, 240),

    **_cries("brain", BRAIN, sight="brnsght1", search="brnsrch1",
             pain="brnpain1 brnpain2", death="brndeth1"),
    "brain/brnlens1": Recipe(QUIET, lambda: servo(0.6, 500, 720, 430, 650)),
    "brain/brnatck1": Recipe(PLAIN, lambda: mix(squelch(0.6, 550), 0.3 * servo(0.5, 110, 170))),
    "brain/brnatck3": Recipe(SOFT, lambda: mix(squelch(0.5, 1400), latch(600, 0.4))),
    "brain/melee1": _swing(1250),
    "brain/melee2": _swing(1450),
    "brain/melee3": _blow(1000),

    **_cries("mutant", MUTANT, sight="mutsght1", search="mutsrch1", idle="mutidle1",
             pain="mutpain1 mutpain2", death="mutdeth1"),
    "mutant/mutatck1": _swing(420),
    "mutant/mutatck2": _blow(520),
    "mutant/mutatck3": _blow(580),
    **{f"mutant/step{n}": Recipe(SOFT, partial(thump, 0.22, 60 + 7 * n)) for n in (1, 2, 3)},
    "mutant/thud1": Recipe(LOUD, lambda: mix(thump(0.5, 50), 0.3 * squelch(0.3, 400))),

    **_cries("parasite", PARASITE, sight="parsght1", search="parsrch1",
             pain="parpain1 parpain2", death="pardeth1"),
    "parasite/paratck1": Recipe(PLAIN, lambda: whoosh(0.4, 2600) + 0.4 * servo(0.4, 300, 900)),
    "parasite/paratck2": _blow(1500),
    "parasite/paratck3": Recipe(PLAIN, lambda: wind(0.9, 250, 900) * pulse(0.9, 8, 1) * swell(0.9)),
    "parasite/paratck4": _mechanism(0.3, 900, 350),
    "parasite/paridle1": Recipe(QUIET, lambda: mix(click(900, 0.05), thump(0.1, 140))),
    "parasite/paridle2": Recipe(QUIET, lambda: hiss(0.15, 3200) * pulse(0.15, 60, 0.9)),

    **_cries("flipper", FLIPPER, sight="flpsght1", pain="flppain1 flppain2", death="flpdeth1"),
    "flipper/flpatck1": Recipe(PLAIN, lambda: mix(latch(520, 0, 0.09), splash(0.3, 380))),

    **_cries("flyer", FLYER, sight="flysght1", search="flysrch1", pain="flypain1 flypain2"),
    "flyer/flydeth1": _wreck(FLYER),
    "flyer/flyidle1": loop(SOFT, lambda: hum(1, 247, 1.6, beats=6) + 0.3 * wind(1, 900, 3000)),
    "flyer/flyatck1": Recipe(SOFT, lambda: mix(hiss(0.2, 5200), clank(0.35, 2700))),
    "flyer/flyatck2": _swing(2400),
    "flyer/flyatck3": Recipe(PLAIN, lambda: zap(0.18, 1050)),

    **_cries("floater", FLOATER, sight="fltsght1", idle="fltidle1", pain="fltpain1 fltpain2"),
    "floater/fltdeth1": _wreck(FLOATER),
    "floater/fltsrch1": loop(SOFT, lambda: hum(1, 147, 0.9, beats=4) * pulse(1, 8, 0.5)),
    "floater/fltatck1": Recipe(PLAIN, lambda: zap(0.15, 940)),
    "floater/fltatck2": Recipe(PLAIN, lambda: arc(0.6, 110) * swell(0.6, 0.15)),
    "floater/fltatck3": Recipe(PLAIN, lambda: latch(1400, 0, 0.07, 0.14)),

    **_cries("hover", HOVER, sight="hovsght1", search="hovsrch1 hovsrch2",
             pain="hovpain1 hovpain2", death="hovdeth1 hovdeth2"),
    "hover/hovidle1": loop(SOFT, lambda: wind(2, 250, 1800, 0.1) + 0.4 * hum(2, 660, 0.3)),
    "hover/hovatck1": Recipe(PLAIN, lambda: zap(0.2, 700)),

    **_cries("tank", TANK, sight="sight1", idle="tnkidle1", pain="tnkpain2 pain", death="death"),
    "tank/step": _stride(58),
    "tank/thud": Recipe(LOUD, lambda: stomp(1, 48)),
    "tank/tnkdeth2": Recipe(LOUD, lambda: mix(stomp(0.6, 52), after(0.17, 0.5 * stomp(0.4, 75)))),
    "tank/tnkatck1": Recipe(LOUD, lambda: launch(0.9, 60)),
    "tank/rocket": Recipe(LOUD, lambda: launch(0.7, 82)),
    **{
        f"tank/tnkatk2{letter}": Recipe(LOUD, partial(gunshot, 0.14, 70 + 2 * number))
        for number, letter in enumerate("abcde")
    },
    "tank/tnkatck3": Recipe(LOUD, lambda: zap(0.4, 300)),
    "tank/tnkatck4": _mechanism(1.2, 55, 80, 130),
    "tank/tnkatck5": Recipe(LOUD, lambda: mix(stomp(0.9, 44), 0.6 * squelch(0.5, 500))),

    **_cries("bosstank", SUPERTANK, search="btkunqv1 btkunqv2",
             pain="btkpain1 btkpain2 btkpain3", death="btkdeth1"),
    "bosstank/btkengn1": Recipe(
        PLAIN, lambda: (motor(1.8, 36, 500) + repeated(1.8, 14, clank(0.15, 310))) * swell(1.8, 0.3)
    ),

    **_cries("bosshovr", HORNET, search="bhvunqv1",
             pain="bhvpain1 bhvpain2 bhvpain3", death="bhvdeth1"),
    "bosshovr/bhvengn1": loop(PLAIN, lambda: motor(2, 62, 700) + wind(2, 90, 1200, 0.1)),

    **_cries("boss3", JORG, search="bs3srch1 bs3srch2 bs3srch3", idle="bs3idle1",
             pain="bs3pain1 bs3pain2 bs3pain3", death="bs3deth1"),
    "boss3/step1": _stride(44),
    "boss3/step2": _stride(48),
    "boss3/bs3atck1": Recipe(PLAIN, lambda: servo(0.9, 30, 80, 120)),
    "boss3/w_loop": loop(SOFT, lambda: motor(1, 120, 2200) * pulse(1, 20, 0.5)),
    "boss3/xfire": Recipe(LOUD, lambda: gunshot(0.18, 60, crack=1.5)),
    "boss3/bs3atck2": Recipe(LOUD, lambda: bfg_shot(0.15, 70)),

    **_cries("makron", MAKRON, sight="voice", search="voice3", idle="voice4",
             pain="pain1 pain2 pain3", death="death"),
    "makron/step1": _stride(66),
    "makron/step2": _stride(72),
    "makron/blaster": Recipe(PLAIN, lambda: zap(0.16, 440)),
    "makron/bfg_fire": Recipe(LOUD, lambda: bfg_shot(0.1, 110)),
    "makron/rail_up": Recipe(PLAIN, lambda: charge(0.9, 150, 1400)),
    "makron/popup": _mechanism(0.8, 60, 150),
    "makron/bhit": Recipe(LOUD, lambda: mix(stomp(0.8, 56), 0.4 * blast(0.6, 50, 0.4))),
    "makron/brain1": Recipe(PLAIN, lambda: squelch(0.7, 800)),
    "makron/spine": loop(QUIET, lambda: arc(2, 75) * pulse(2, 1.5, 0.9)),

    **_cries("insane", CAPTIVE, idle="insane1 insane2 insane3 insane4", search="insane6 insane8"),
    **{f"insane/insane{n}": Recipe(SOFT, partial(CAPTIVE.moan, n)) for n in (5, 7, 9, 10)},
    "insane/insane11": Recipe(SOFT, lambda: mix(thump(0.2, 95), 0.6 * CAPTIVE.grunt(1, 0.4))),
}
# fmt: on
