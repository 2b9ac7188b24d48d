"""The players' guns, each along x with its grip at the origin. `weapons.py` puts them to use."""

from dataclasses import dataclass

from .kit.paints import (
    AMBER_LIGHT,
    BLACK,
    BRASS,
    COPPER,
    CYAN_LIGHT,
    FLAME,
    GREEN_LIGHT,
    HAZARD,
    RED_LIGHT,
    STEEL,
    WHITE,
    Finish,
    Paint,
    glow,
    metal,
    panels,
    patch,
    slots,
    spot,
)
from .kit.shapes import BEVELLED, GABLED, Solid, ball, barrel, box, drum, hull, plate, slab, tube
from .kit.space import Point

FRAME, SHELL = metal(0x646C78), panels(0xC8CCC8)
GRIP = Paint(0x484C54, Finish.CLOTH)


@dataclass(frozen=True)
class Gun:
    body: Solid
    action: Solid  # the part that slides or spins, about the bore
    length: float  # to the muzzle
    flame: Paint = FLAME
    foregrip: Point | None = None  # for the left hand
    bore: float = 5  # its height


def _grip() -> Solid:
    return slab(GRIP, 2.6, [(-1.5, 2), (2, 2), (0.5, -5.5), (-3.2, -5.5)]).marked(
        slots(None, "z", 3, z=(-4.5, 0))
    )


def _sight(x: float, z: float, light: Paint) -> Solid:
    fin = slab(
        FRAME, 0.7, [(x - 1.5, z - 0.5), (x - 0.9, z + 1.3), (x + 0.3, z + 1.3), (x + 1.5, z - 0.5)]
    )
    return fin.marked(patch(light, z=(z + 0.7, z + 2)))


def _pipe(start: float, end: float, radius: float, bore: Paint = BLACK) -> Solid:
    r, collar = radius, end - 2.5 * radius
    pipe = barrel(STEEL, 6, (start, r), (collar, r), (collar, 1.25 * r), (end, 1.25 * r))
    return pipe.marked(
        patch(FRAME, x=(collar - 0.01, end + 1)), spot(bore, (end, 0, 0), 0.8 * r)
    ).opened(last=False)


def blaster() -> Gun:
    light, trim = glow(0xFFC830), Paint(0xE88820)
    frame = slab(FRAME, 3.2, [(-3, 1.5), (-4, 4.5), (13, 4.5), (13, 2.5), (6, 0.5), (2, 1.5)], 0.4)
    slide = hull(
        SHELL, BEVELLED, (-4.5, 1.2, 1.4), (-2.5, 2.2, 2.2, 0.4), (6, 2.2, 2.2, 0.4), (11, 1.4, 1.6)
    ).marked(
        patch(trim, y=(0, 0.7), z=(1, 9)),
        slots(light, "x", 4, x=(-1, 5.5), z=(-0.4, 1.2)),
        spot(light, (-4.5, 0, 0), 0.7),
    )
    coil = (
        barrel(COPPER, 6, (10, 1.3), (16, 1.3))
        .marked(slots(light, "x", 3, x=(11.5, 15.5)))
        .opened(last=False)
    )
    prong = plate(FRAME, 1.6, [(9, 1.5), (11, 3), (16, 2.8), (19, 1.2), (15, 1.7)]).marked(
        patch(trim, x=(14, 20))
    )
    return Gun(
        _grip() + frame + (coil + prong.paired()).at(z=5), slide + _sight(4.5, 2.6, light), 18
    )


def shotgun() -> Gun:
    stock = Paint(0xB85C28)
    receiver = hull(
        panels(0x707884),
        BEVELLED,
        (-5, 1.8, 1.5, 3.4),
        (-2, 3, 2.2, 4.2),
        (10, 3, 2.2, 4.2),
        (12, 2.4, 1.8, 4.2),
    ).marked(
        patch(BLACK, x=(3, 8.5), z=(4.4, 6)),
        patch(BRASS, x=(3.5, 5), z=(4.7, 5.7)),
        patch(Paint(0xD03028), x=(5, 8), z=(4.7, 5.7)),
        patch(stock, y=(0, 0.6), z=(6, 9)),
    )
    butt = slab(stock, 2.6, [(-4, 5), (-4, 2), (-12, -1.5), (-12, 4)])
    shroud = hull(FRAME, GABLED, (12, 1.4, 1.6, 5.6), (24, 1.3, 1.5, 5.6)).marked(
        slots(BLACK, "x", 6, x=(13, 23), y=(0.9, 3), z=(5.4, 9))
    )
    pump = hull(
        stock, BEVELLED, (15, 1.7, 2.2, -2.4), (24, 1.7, 2.2, -2.4), (26, 1, 1.3, -2.2)
    ).marked(slots(None, "x", 4, x=(16.5, 23)))
    body = (
        _grip()
        + receiver
        + butt
        + shroud
        + _pipe(12, 32, 1.1).at(z=5.3)
        + _sight(29, 6.6, RED_LIGHT)
    )
    return Gun(body, pump, 32, foregrip=(19, 0, 1))


def super_shotgun() -> Gun:
    red = Paint(0xB82C28)
    receiver = hull(red, BEVELLED, (-5, 1.8, 1.8, 3.2), (-1.5, 3, 3.8, 4.2), (9, 3, 4, 4.2)).marked(
        patch(BRASS, x=(7, 10)),
        patch(FRAME, y=(0, 1), z=(5, 9)),
        spot(BRASS, (2.5, 4, 4.2), 1.4),
        spot(AMBER_LIGHT, (-2.4, 2, 6.2), 0.6),
    )
    butt = slab(FRAME, 3, [(-4, 5), (-4, 2), (-12, -1.5), (-12, 4)])
    fore = hull(red, BEVELLED, (9, 2.2, 4.2, -1.4), (19, 2, 4.1, -1.2), (22, 1, 3, -1)).marked(
        slots(BLACK, "x", 4, x=(11, 18), z=(-1.8, -0.4))
    )
    barrels = _pipe(9, 29, 1.7).at(0, 1.9, 0.6).paired() + fore + _sight(26.5, 2, AMBER_LIGHT)
    return Gun(_grip() + receiver + butt, barrels, 29, foregrip=(15, 0, 0.5))


def machinegun() -> Gun:
    olive = panels(0x7C9448)
    receiver = hull(
        olive,
        BEVELLED,
        (-7, 2, 1.5, 3.6),
        (-4, 3, 2.2, 4.4),
        (12, 3, 2.2, 4.4),
        (19, 1.9, 1.7, 4.8),
    ).marked(
        slots(BLACK, "x", 4, x=(12.5, 18), z=(4.4, 5.8)),
        patch(BLACK, x=(-2, 4), z=(3.8, 5.8)),
        slots(GREEN_LIGHT, "x", 5, x=(-1.6, 3.6), z=(4.2, 5.4)),
    )
    rail = slab(
        FRAME, 1.3, [(-2, 7), (-1, 9.2), (8, 9.2), (12, 7), (9, 7), (7.4, 8.2), (0.4, 8.2), (0, 7)]
    ).marked(slots(None, "x", 5, x=(0, 7.5), z=(8.9, 10)))
    clip = slab(FRAME, 2, [(5, 2), (9, 2), (10.5, -6), (7, -7)]).marked(patch(BRASS, z=(-9, -5)))
    bolt = box(STEEL, (1.6, 6, 0.8), (8, 0, 0.6))
    return Gun(
        _grip() + receiver + rail + clip + _sight(17, 6.8, GREEN_LIGHT),
        bolt + _pipe(18, 27, 0.85),
        27,
        foregrip=(14, 0, 0.8),
    )


def chaingun() -> Gun:
    yellow = panels(0xE0A820)
    motor = barrel(yellow, 8, (-5, 2.4), (-2.5, 4.4), (8, 4.4), (10, 3.6)).marked(
        patch(HAZARD, x=(5.5, 8)),
        patch(FRAME, x=(-9, -2.5)),
        slots(BLACK, "x", 3, x=(-1, 4), y=(0, 1.3)),
        spot(AMBER_LIGHT, (-5, 0, 0), 1.2),
    )
    belt = tube(
        Paint(0xC89838, Finish.RIBS), 4, (3, 3.5, 5, 1.7), (3, 6.5, 3, 1.7), (3, 6, -2, 1.7)
    )
    pipe = (
        barrel(STEEL, 4, (10, 0.85), (33, 0.85))
        .marked(spot(BLACK, (33, 0, 0), 0.6))
        .opened(last=False)
    )
    clamp = barrel(FRAME, 6, (0, 3.5), (1.8, 3.5))
    return Gun(
        _grip() + motor.at(z=4) + belt,
        pipe.at(z=2.2).around("roll", 5) + clamp.at(17) + clamp.at(28),
        33,
        foregrip=(9, 0, -1.5),
        bore=4,
    )


def grenade_launcher() -> Gun:
    green = panels(0x3C8C64)
    frame = slab(
        green, 3.4, [(-7, 1), (-6, 6), (-1, 8.6), (14, 8.6), (14, 7), (2, 7), (2, 1)], 0.5
    ).marked(spot(AMBER_LIGHT, (-2, 1.7, 5.5), 0.8))
    chambers = barrel(FRAME, 6, (2, 3.6), (3, 4.6), (11, 4.6), (12, 3.6)).marked(
        patch(BRASS, x=(4, 5.5)), patch(Paint(0xE87820), x=(8.5, 10))
    )
    mouth = barrel(green, 8, (12, 2.7), (22, 2.7), (23, 3.3), (26, 3.3)).marked(
        patch(HAZARD, x=(23, 25.9)), spot(BLACK, (26, 0, 0), 2.4)
    )
    return Gun(
        _grip() + frame + mouth.at(z=5.4) + _sight(20, 8.4, AMBER_LIGHT),
        chambers,
        26,
        foregrip=(16, 0, 1),
        bore=3,
    )


def rocket_launcher() -> Gun:
    red = panels(0xC83830)
    pipe = (
        barrel(FRAME, 8, (-14, 4), (-10, 3), (20, 3))
        .marked(spot(BLACK, (-14, 0, 0), 3), slots(None, "x", 3, x=(10, 17)))
        .opened(False)
    )
    jacket = hull(red, BEVELLED, (-4, 3, 3), (-2, 3.9, 3.9), (9, 3.9, 3.9)).marked(
        patch(WHITE, x=(5, 6.8))
    )
    mouth = hull(red, BEVELLED, (18, 3.2, 3.2), (21, 4.5, 4.5), (28, 4.5, 4.5)).marked(
        patch(HAZARD, x=(25.5, 27.9)), spot(BLACK, (28, 0, 0), 3.4)
    )
    scope = box(FRAME, (5, 2.8, 2.8), (10, 4.6, 7.6)).marked(
        patch(CYAN_LIGHT, x=(7, 7.6), y=(3.7, 5.5), z=(6.7, 8.5))
    )
    return Gun(
        _grip() + (pipe + mouth).at(z=4.5) + scope, jacket, 28, foregrip=(15, 0, 0), bore=4.5
    )


def hyperblaster() -> Gun:
    violet, light = panels(0x8058C8), glow(0xFFD040)
    housing = hull(
        violet, BEVELLED, (-7, 1.8, 1.8), (-3, 3.8, 3.4), (8, 4.2, 4), (11, 3, 3)
    ).marked(
        slots(light, "x", 4, x=(-1, 7), y=(0, 1.2), z=(2, 9)),
        patch(SHELL, x=(-2, 7.5), z=(-1.2, 1.4)),
        spot(light, (-7, 0, 0), 1),
    )
    core = barrel(light, 6, (10, 1.4), (27, 1.1)).opened(last=False)
    vane = slab(SHELL, 1.8, [(11, 1.6), (12, 4.2), (24, 3.6), (30, 1.4), (23, 2.2)]).marked(
        patch(violet, x=(22, 31))
    )
    return Gun(
        _grip() + (housing + core).at(z=4.5),
        vane.around("roll", 4),
        29,
        foregrip=(9, 0, -1),
        bore=4.5,
    )


def railgun() -> Gun:
    blue = panels(0x3868C0)
    breech = hull(
        blue, BEVELLED, (-10, 1.8, 1.4, -1), (-4, 3.2, 2.6), (8, 3.2, 2.8), (12, 2.2, 2.2)
    ).marked(
        patch(WHITE, y=(0, 0.8), z=(1, 9)), slots(CYAN_LIGHT, "x", 3, x=(-2, 6), z=(-0.5, 1.2))
    )
    rail = plate(STEEL, 2.2, [(10, 0.8), (10, 2.6), (33, 2), (38, 0.8)]).marked(
        patch(CYAN_LIGHT, x=(11, 35), y=(0.1, 1.1))
    )
    coil = barrel(COPPER, 6, (0, 3.3), (2, 3.3)).marked(
        patch(CYAN_LIGHT, x=(0.7, 1.3)), spot(BLACK, (0, 0, 0), 2.3)
    )
    scope = barrel(FRAME, 6, (0, 1.3), (8, 1.1)).marked(spot(CYAN_LIGHT, (0, 0, 0), 0.9))
    return Gun(
        _grip() + (breech + rail.paired()).at(z=5) + scope.at(z=9),
        coil.at(15) + coil.at(21) + coil.at(27),
        38,
        glow(0x70E8FF),
        (12, 0, 1),
    )


def bfg() -> Gun:
    light = glow(0x58FF40)
    housing = hull(
        SHELL, BEVELLED, (-8, 2.5, 3), (-4, 4.8, 5.6), (8, 5, 6.2), (12, 3.6, 4.4)
    ).marked(
        patch(FRAME, y=(0, 2.4), z=(2, 9)),
        slots(light, "x", 4, x=(-3, 7), y=(0, 1.7), z=(2, 9)),
        spot(light, (2, 6, 0.5), 2),
        patch(HAZARD, x=(8, 12)),
        spot(light, (-8, 0, 0), 1.5),
    )
    claw = slab(FRAME, 3.4, [(10, 2.5), (11, 5.5), (19, 7.2), (29, 3), (19, 5)]).marked(
        patch(light, x=(24, 30)), patch(SHELL, x=(13, 18))
    )
    core = ball(Paint(0xD0FFA0, Finish.FIRE, 0x30D828), 4.2).at(17)
    return Gun(
        _grip() + housing.at(z=4), core + claw.around("roll", 3), 26, light, (8, 1, -2.5), bore=4
    )


def grenade() -> Solid:
    """For throwing."""
    shell = drum(Paint(0x5C8C3C), 6, (-3.6, 1.6), (-2, 2.9), (1.6, 2.9), (3, 1.6)).marked(
        patch(RED_LIGHT, z=(-0.5, 0.3))
    )
    return (
        shell
        + drum(STEEL, 4, (3, 1.1), (4.6, 1.1)).opened(last=False)
        + slab(STEEL, 1, [(0, 4.8), (2.4, 4), (3.6, -1), (2, 3)])
    )
