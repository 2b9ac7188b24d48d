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
    RUBBER,
    STEEL,
    Finish,
    Paint,
    glow,
    metal,
    panels,
    patch,
    slots,
    spot,
)
from .kit.shapes import (
    BEVELLED,
    GABLED,
    Solid,
    ball,
    barrel,
    box,
    drum,
    hoop,
    hull,
    plate,
    slab,
    tube,
)
from .kit.space import Point

FRAME, CASING = metal(0x545C68), panels(0x606874)
GRIP = Paint(0x484C54, Finish.CLOTH)


@dataclass(frozen=True)
class Gun:
    body: Solid
    action: Solid  # the part that slides or spins, about the bore
    length: float  # to the muzzle
    flame: Paint = FLAME
    foregrip: Point | None = None  # for the left hand
    bore: float = 5  # its height

    def whole(self) -> Solid:
        return self.body + self.action.at(z=self.bore)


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


def _canister(start: float, end: float, radius: float, light: Paint) -> Solid:
    r, cap = radius, 0.22 * (end - start)
    can = barrel(STEEL, 6, (start, 0.6 * r), (start + 0.5 * r, r), (end, r))
    return can.marked(
        patch(light, x=(start + cap, end - cap)), spot(BLACK, (start, 0, 0), 0.35 * r)
    )


def _fins(paint: Paint, width: float, height: float, *xs: float) -> Solid:
    fin = hull(paint, GABLED, (0, height, width), (0.9, height, width))
    return sum((fin.at(x) for x in xs), Solid())


def _rear_sight(x: float, z: float, light: Paint) -> Solid:
    return _sight(x, z, light).at(y=0.9).paired()


def blaster() -> Gun:
    light, trim = glow(0xFFC830), panels(0xD87018)
    frame = slab(FRAME, 3.6, [(-3, 1.5), (-4, 4.5), (13, 4.5), (13, 2.5), (6, 0.5), (2, 1.5)], 0.4)
    slide = hull(
        CASING, BEVELLED, (-4.5, 1.3, 1.5), (-2.5, 2.2, 2.3, 0.4), (5, 2.2, 2.3, 0.4), (8, 1.4, 1.6)
    ).marked(
        patch(trim, x=(0.5, 9), z=(1.5, 9)),
        slots(None, "x", 3, x=(-2, 0), z=(1.5, 9)),
        spot(STEEL, (-4.5, 0, 0), 1),
        spot(light, (-4.5, 0, 0), 0.6),
    )
    coil = (
        barrel(COPPER, 6, (7, 1.5), (16, 1.3))
        .marked(slots(light, "x", 4, x=(9, 15.5)))
        .opened(last=False)
    )
    prong = plate(trim, 2.2, [(6, 1.5), (9, 4), (16, 3.8), (20, 1.4), (15, 2.4), (10, 2.4)]).marked(
        patch(STEEL, x=(15, 21))
    )
    cell = _canister(-2, 6, 1.3, light).at(0, 2.7, -0.8)
    front = (coil + (prong + cell).paired()).at(z=5) + _sight(15, 6.6, light)
    return Gun(_grip() + frame + front, slide + _rear_sight(-1.5, 2.5, light), 18)


def shotgun() -> Gun:
    stock = Paint(0xA85428)
    receiver = hull(
        CASING,
        BEVELLED,
        (-5, 1.8, 1.5, 3.4),
        (-2, 3, 2.3, 4.2),
        (10, 3, 2.3, 4.2),
        (12, 2.4, 1.8, 4.2),
    ).marked(
        patch(STEEL, y=(0, 0.7), z=(6, 9)), slots(BLACK, "x", 6, x=(1, 9), y=(0, 0.5), z=(6, 9))
    )
    spare = (
        drum(Paint(0xD03028), 5, (1.6, 0.9), (6, 0.9))
        .marked(patch(BRASS, z=(4.9, 7)))
        .opened(last=False)
    )
    spares = spare.at(2, 2.9) + spare.at(4.6, 2.9) + spare.at(7.2, 2.9)
    butt = slab(stock, 2.6, [(-4, 5), (-4, 2), (-12, -1.5), (-12, 4)])
    shroud = hull(FRAME, GABLED, (12, 1.6, 1.9, 5.6), (25, 1.5, 1.8, 5.6)).marked(
        slots(BLACK, "x", 5, x=(13, 24), y=(1.1, 3), z=(5.4, 9))
    )
    pump = hull(stock, BEVELLED, (15, 2, 2.9, -2.2), (24, 2, 2.9, -2.2), (26, 1, 1.5, -2.2)).marked(
        slots(None, "x", 4, x=(16.5, 23))
    )
    sights = _rear_sight(0, 7.2, RED_LIGHT) + _sight(29, 6.8, RED_LIGHT)
    return Gun(
        _grip() + receiver + spares + butt + shroud + _pipe(12, 32, 1.3).at(z=5.3) + sights,
        pump,
        32,
        foregrip=(19, 0, 0),
    )


def super_shotgun() -> Gun:
    red = panels(0xA02824)
    receiver = hull(
        CASING, BEVELLED, (-5, 1.8, 1.8, 3.2), (-1.5, 3, 3.8, 4.2), (6, 3, 4, 4.2)
    ).marked(
        patch(BRASS, x=(4.6, 7)),
        patch(red, x=(-1, 4), y=(1.2, 5), z=(3, 9)),
        spot(AMBER_LIGHT, (-3, 1.6, 6), 0.6),
    )
    hammer = slab(STEEL, 1, [(1.5, 6.5), (0.5, 8.6), (-2, 9.4), (-1, 6.5)]).at(y=2.2)
    butt = slab(FRAME, 3, [(-4, 5), (-4, 2), (-12, -1.5), (-12, 4)])
    fore = hull(red, BEVELLED, (6, 2, 4.3, -1.8), (19, 1.8, 4.2, -1.6), (22, 1, 3, -1)).marked(
        slots(BLACK, "x", 4, x=(9, 18), z=(-2, -0.8))
    )
    band = hull(BRASS, BEVELLED, (15, 2.6, 4.4, 0.4), (17, 2.6, 4.4, 0.4))
    barrels = (
        _pipe(6, 29, 1.8).at(0, 2, 0.6).paired() + fore + band + _sight(26.5, 2.4, AMBER_LIGHT)
    )
    return Gun(_grip() + receiver + hammer.paired() + butt, barrels, 29, foregrip=(15, 0, -0.5))


def machinegun() -> Gun:
    olive = panels(0x687C3C)
    receiver = hull(
        CASING, BEVELLED, (-7, 2, 1.5, 3.6), (-4, 3, 2.2, 4.4), (10, 3, 2.2, 4.4)
    ).marked(
        patch(BLACK, x=(-1, 5), z=(3.8, 5.8)),
        slots(GREEN_LIGHT, "x", 5, x=(-0.6, 4.6), z=(4.2, 5.4)),
    )
    guard = hull(olive, BEVELLED, (7, 3, 2.5, 4.2), (9, 3.3, 3.1, 4.2), (20, 2.3, 2.4, 4.6)).marked(
        slots(BLACK, "x", 4, x=(10.5, 18.5), z=(4.4, 5.8))
    )
    rail = box(olive, (10, 2, 1), (2, 0, 7.8)).marked(slots(BLACK, "x", 6, x=(-2.4, 6.4), z=(8, 9)))
    ring = hoop(FRAME, 1.9, 0.6, 1.6, 6).turned(pitch=90).at(0, 0, 9.8)
    clip = slab(FRAME, 2, [(4, 2), (8, 2), (9.5, -6), (6, -7)]).marked(patch(BRASS, z=(-9, -5)))
    bolt = box(STEEL, (1.2, 7, 0.9), (5.5, 0, 1.4))
    return Gun(
        _grip() + receiver + guard + rail + ring + clip + _sight(19, 7.2, GREEN_LIGHT),
        bolt + _pipe(19, 28, 1),
        28,
        foregrip=(15, 0, -0.5),
    )


def chaingun() -> Gun:
    yellow = Paint(0xC89018)
    motor = barrel(CASING, 8, (-5, 2), (-3, 3.6), (4, 3.6), (5, 4.2), (8, 4.2)).marked(
        patch(yellow, x=(-2.5, 3.5), z=(0, 9)),
        slots(BLACK, "x", 3, x=(-1.5, 2.5), y=(0, 1.1)),
        patch(HAZARD, x=(5.2, 7.8)),
        spot(AMBER_LIGHT, (-5, 0, 0), 1),
    )
    cartridge = barrel(BRASS, 4, (-1.5, 0.75), (3, 0.75), (4.6, 0))
    belt = sum(
        (
            cartridge.at(0, y, z)
            for y, z in ((4.2, 5.6), (5.6, 5), (6.5, 3.7), (6.8, 2.2), (6.8, 0.6))
        ),
        Solid(),
    )
    pipe = barrel(STEEL, 4, (8, 1), (33, 1)).marked(spot(BLACK, (33, 0, 0), 0.7)).opened(last=False)
    clamp = barrel(FRAME, 6, (0, 4), (1.8, 4)).marked(patch(yellow, x=(0.4, 1.4)))
    return Gun(
        _grip() + motor.at(z=4) + belt,
        pipe.at(z=2.5).around("roll", 5) + clamp.at(18) + clamp.at(29),
        33,
        foregrip=(9, 0, -2.5),
        bore=4,
    )


def grenade_launcher() -> Gun:
    green = panels(0x347854)
    frame = slab(
        CASING, 3.2, [(-7, 1), (-6, 5.5), (-1, 9), (14, 9), (14, 7.8), (2, 7.8), (2, 1)], 0.5
    ).marked(spot(AMBER_LIGHT, (-1.5, 1.6, 5.5), 0.9), patch(green, x=(1, 13), z=(8.3, 10)))
    chamber = barrel(Paint(0xD87020), 5, (2.5, 1.9), (11.5, 1.9)).marked(
        patch(BRASS, x=(2, 5)), patch(FRAME, x=(8, 12)), spot(COPPER, (2.5, 0, 0), 0.7)
    )
    mouth = barrel(green, 8, (12, 2.9), (22, 2.9), (23, 3.5), (26, 3.5)).marked(
        patch(HAZARD, x=(23, 25.9)), spot(BLACK, (26, 0, 0), 2.6)
    )
    body = (
        _grip()
        + frame
        + mouth.at(z=5.6)
        + _sight(22, 9, AMBER_LIGHT)
        + _rear_sight(1, 9, AMBER_LIGHT)
    )
    return Gun(body, chamber.at(y=3.4).around("roll", 6), 26, foregrip=(17, 0, 0.5), bore=3)


def rocket_launcher() -> Gun:
    red = panels(0xB03028)
    pipe = (
        barrel(FRAME, 8, (-14, 4), (-10, 3), (20, 3))
        .marked(spot(BLACK, (-14, 0, 0), 3), slots(BLACK, "x", 3, x=(9, 16), z=(1, 4)))
        .opened(False)
    )
    jacket = hull(CASING, BEVELLED, (-3, 3, 3), (-1.5, 3.7, 3.7), (6, 3.7, 3.7)).marked(
        patch(red, x=(0, 4.5), z=(1, 5))
    )
    mouth = hull(red, BEVELLED, (17, 3.2, 3.2), (21, 4.8, 4.8), (28, 4.8, 4.8)).marked(
        patch(HAZARD, x=(25.5, 27.9)), spot(BLACK, (28, 0, 0), 3.6)
    )
    screen = box(CASING, (2.4, 3.8, 3.2), (10, 5.4, 7.4)).marked(
        patch(CYAN_LIGHT, x=(8, 8.9), y=(4, 6.8), z=(6.3, 8.5)), spot(None, (8.8, 5.4, 7.4), 0.7)
    )
    cable = tube(RUBBER, 4, (10, 5.4, 6, 0.7), (7, 6, 3.5, 0.7), (1, 3.6, 3.5, 0.7)).opened()
    return Gun(
        _grip() + (pipe + mouth).at(z=4.5) + screen + cable + _sight(23, 9.5, CYAN_LIGHT),
        jacket,
        28,
        foregrip=(15, 0, -1),
        bore=4.5,
    )


def hyperblaster() -> Gun:
    violet, light = panels(0x7048B0), glow(0xFFD040)
    housing = hull(
        CASING, BEVELLED, (-7, 1.8, 1.8), (-3, 3.2, 3), (6, 3.4, 3.2), (8, 2.4, 2.4)
    ).marked(
        patch(violet, x=(-2.5, 5.5), z=(1.2, 9)),
        slots(light, "x", 4, x=(-1.5, 4.5), y=(0, 0.9), z=(2, 9)),
        spot(light, (-7, 0, 0), 1),
    )
    core = barrel(light, 6, (7, 1.7), (27, 1.2)).opened(last=False)
    vane = slab(STEEL, 2, [(9, 1.8), (12, 5.2), (24, 4.8), (30, 1.6), (23, 3.2), (13, 3.2)]).marked(
        patch(violet, x=(11, 20))
    )
    cells = _canister(-2, 7, 1.4, light).at(0, 3.8, -0.4).paired()
    return Gun(
        _grip() + (housing + core + cells).at(z=4.5),
        vane.turned(roll=45).around("roll", 4),
        29,
        foregrip=(8, 0, -1.5),
        bore=4.5,
    )


def railgun() -> Gun:
    blue = panels(0x3058A8)
    breech = hull(
        CASING, BEVELLED, (-10, 1.8, 1.4, -1), (-4, 3, 2.6), (7, 3, 2.8), (11, 2, 2.2)
    ).marked(patch(blue, x=(-3, 7), z=(-1.4, 9)), slots(CYAN_LIGHT, "x", 3, x=(-1, 5), z=(-0.5, 1)))
    rail = plate(STEEL, 2.2, [(10, 0.8), (10, 2.6), (33, 2), (38, 0.8)]).marked(
        patch(CYAN_LIGHT, x=(11, 35), y=(0.1, 1.1))
    )
    coil = barrel(COPPER, 6, (0, 3.5), (2, 3.5)).marked(
        patch(CYAN_LIGHT, x=(0.7, 1.3)), spot(BLACK, (0, 0, 0), 2.3)
    )
    scope = barrel(FRAME, 6, (0, 1.4), (1.5, 1), (6, 1), (9, 1.5)).marked(
        spot(CYAN_LIGHT, (0, 0, 0), 0.9)
    )
    cable = tube(
        RUBBER, 4, (3, 2.6, 4, 0.8), (7, 4.8, 4.5, 0.8), (13, 4.4, 4.5, 0.8), (16, 2.4, 5, 0.8)
    ).opened()
    body = _grip() + (breech + rail.paired()).at(z=5) + scope.at(z=9) + cable
    return Gun(body, coil.at(16) + coil.at(22) + coil.at(28), 38, glow(0x70E8FF), (12, 0, 0))


def bfg() -> Gun:
    light, shell = glow(0x58FF40), panels(0xA0A8A8)
    housing = hull(CASING, BEVELLED, (-8, 2.5, 3), (-4, 4, 4.6), (7, 4, 5), (10, 3, 3.6)).marked(
        patch(light, x=(-3, 6), y=(0, 1.8), z=(2, 9)),
        patch(HAZARD, x=(7, 10)),
        spot(light, (-8, 0, 0), 1.5),
    )
    claw = slab(shell, 3.6, [(8, 2.5), (10, 5.5), (19, 8.6), (30, 3.4), (19, 6.2)]).marked(
        patch(light, x=(25, 31)), patch(FRAME, x=(7, 12))
    )
    core = ball(Paint(0xD0FFA0, Finish.FIRE, 0x30D828), 5).at(17)
    fittings = (
        _fins(shell, 3, 1.6, -2, 1, 4).at(z=3.6) + _canister(-3, 8, 2, light).at(y=5.6).paired()
    )
    return Gun(
        _grip() + (housing + fittings).at(z=4),
        core + claw.turned(roll=60).around("roll", 3),
        26,
        light,
        (8, 1, -3),
        bore=4,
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
