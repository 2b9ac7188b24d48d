"""Health, ammunition and armour. What does not spin stands on a floor at z = -16."""

from .anatomy import pauldron
from .guns import grenade
from .kit.assembly import Model, still
from .kit.paints import (
    AMBER_LIGHT,
    BLACK,
    BLUE_LIGHT,
    BRASS,
    COPPER,
    CYAN_LIGHT,
    GREEN_LIGHT,
    GUNMETAL,
    HAZARD,
    IRON,
    RUBBER,
    STEEL,
    WHITE,
    WHITE_LIGHT,
    YELLOW_LIGHT,
    Mark,
    Paint,
    glow,
    panels,
    patch,
    slots,
    spot,
)
from .kit.shapes import CRATE, GABLED, Solid, badge, column, drum, hoop, slab, symmetric, tube

FLOOR = -16
MEDICAL, HEALING = panels(0xE8ECE8), glow(0x30E060)


def _cross(paint: Paint, centre: float, arm: float, level: float | None = None) -> Mark:
    """On an upright face that looks along x, or on a level one at that height."""
    bars = [
        ((centre - long, centre + long), (0, wide))
        for long, wide in ((arm, arm / 3), (arm / 3, arm))
    ]
    first, second = (
        patch(paint, y=y, z=span)
        if level is None
        else patch(paint, span, y, (level - 3, level + 3))
        for span, y in bars
    )
    return first | second


def _case(paint: Paint, depth: float, width: float, height: float) -> Solid:
    """Standing on z = 0."""
    return column(
        paint,
        CRATE,
        (0, depth, width),
        (height - 1.5, depth, width),
        (height, depth - 1.5, width - 1.5),
    ).opened(last=False)


def _medical_case(half: float, height: float, band: Paint) -> Solid:
    case = _case(MEDICAL, half, half, height).marked(
        patch(band, z=(0, 0.2 * height)), _cross(HEALING, 0, 0.62 * half, height)
    )
    face = badge(
        band, 0.8, [(z * height, y * half) for z, y in symmetric((0.85, 0.5), (0.08, 0.5))]
    ).at(half)
    return case + face.marked(_cross(WHITE_LIGHT, 0.46 * height, 0.3 * height)).around("yaw", 4)


def stimpack() -> Model:
    vial = drum(
        MEDICAL, 6, (0, 4.6), (3, 4.6), (3.5, 3.6), (12, 3.6), (12.5, 4.4), (15, 4.4), (17, 1.5)
    )
    return still(vial.marked(patch(HEALING, z=(4, 11.5))).at(z=FLOOR))


def health() -> Model:
    return still(_medical_case(9.5, 11, Paint(0x28A858)).at(z=FLOOR))


def large_health() -> Model:
    handle = tube(
        GUNMETAL, 4, (0, 10, 13, 1), (0, 9, 19, 1), (0, -9, 19, 1), (0, -10, 13, 1)
    ).opened()
    return still((_medical_case(12, 15, Paint(0xE87820)) + handle).at(z=FLOOR))


def megahealth() -> Model:
    core = drum(BLUE_LIGHT, 6, (4, 4), (15, 7.5), (26, 4)).opened()
    cap = drum(MEDICAL, 8, (0, 10), (3, 10), (5.5, 6)).marked(patch(Paint(0x3060D0), z=(0, 1.8)))
    rib = slab(MEDICAL, 2.4, [(6, 4), (9, 3), (11.5, 15), (9, 27), (6, 26), (9, 15)])
    sign = badge(
        WHITE_LIGHT,
        16,
        symmetric((20, 1.6), (16.6, 1.6), (16.6, 5), (13.4, 5), (13.4, 1.6), (10, 1.6)),
    )
    return still(
        (
            core + cap + cap.scaled(1, 1, -1).at(z=30) + rib.turned(yaw=45).around("yaw", 4) + sign
        ).at(z=FLOOR),
        3,
    )


def _rows(solid: Solid, xs: tuple[float, ...], ys: tuple[float, ...]) -> Solid:
    return sum((solid.at(x, y) for x in xs for y in ys), Solid())


def shells() -> Model:
    tray = _case(panels(0xB03028), 6, 12, 8).marked(patch(WHITE, z=(3, 5)))
    shell = (
        drum(Paint(0xE04030), 5, (7, 2.2), (15, 2.2))
        .marked(patch(BRASS, z=(12, 16)), spot(COPPER, (0, 0, 15), 0.8))
        .opened(last=False)
    )
    return still((tray + _rows(shell, (0,), (-7.5, -2.5, 2.5, 7.5))).at(z=FLOOR))


def bullets() -> Model:
    tin = _case(panels(0x6C8438), 5, 9, 11).marked(
        slots(Paint(0xF0D040), "y", 2, y=(0.8, 5.5), z=(4, 7.5))
    )
    bullet = (
        drum(BRASS, 4, (10, 1.3), (15, 1.3), (18, 0)).marked(patch(COPPER, z=(15, 19))).opened()
    )
    return still((tin + _rows(bullet, (0,), (-6, -3, 0, 3, 6))).at(z=FLOOR))


def cells() -> Model:
    cell = drum(Paint(0x7850C8), 6, (2, 4), (17, 4), (19, 1.6)).marked(
        slots(YELLOW_LIGHT, "z", 3, z=(6.5, 14.5)), patch(STEEL, z=(16, 20))
    )
    return still((_case(IRON, 6, 10, 5) + cell.opened(last=False).at(y=4.4).paired()).at(z=FLOOR))


def rockets() -> Model:
    rocket = (
        drum(WHITE, 5, (5, 2.6), (17, 2.6), (21, 2), (25, 0))
        .marked(patch(Paint(0xD83028), z=(17, 26)))
        .opened()
    )
    return still(
        (_case(IRON, 8, 8, 7).marked(patch(HAZARD, z=(2, 5))) + rocket.at(3.7).around("yaw", 3)).at(
            z=FLOOR
        )
    )


def slugs() -> Model:
    slug = (
        drum(STEEL, 4, (5, 1.5), (17, 1.5), (21, 0)).marked(patch(CYAN_LIGHT, z=(10, 15))).opened()
    )
    rack = _case(panels(0x3868C0), 7.5, 7.5, 8).marked(patch(CYAN_LIGHT, z=(3.2, 4.4)))
    return still((rack + _rows(slug, (-3, 3), (-3, 3))).at(z=FLOOR))


def grenades() -> Model:
    tray = _case(panels(0x3C8C64), 6, 11, 7).marked(patch(HAZARD, z=(2, 4.5)))
    return still((tray + _rows(grenade().at(z=10), (0,), (-6.4, 0, 6.4))).at(z=FLOOR))


def _vest(armour: Paint, trim: Paint, light: Paint, bulk: float) -> Solid:
    return column(
        armour, GABLED, (-6, 4.5, 7), (2, 5, 7.5), (11, 6.5 + bulk, 10.5 + bulk), (18, 4.2, 8.5)
    ).marked(
        patch(RUBBER, z=(-3, 2), slant=0.3),
        patch(trim, z=(5, 8), slant=0.5),
        spot(light, (7 + bulk, 0, 11.5), 2),
        spot(BLACK, (0.5, 0, 19), 4.4),
        spot(BLACK, (0, 11 + bulk, 11.5), 4),
    )


def jacket_armor() -> Model:
    return still(_vest(Paint(0x58A840), WHITE, GREEN_LIGHT, 0), 3)


def combat_armor() -> Model:
    gold = Paint(0xE8B828)
    return still(
        _vest(gold, GUNMETAL, AMBER_LIGHT, 0.5)
        + pauldron(4.6, gold, GUNMETAL).at(0, 11.5, 15).paired(),
        3,
    )


def body_armor() -> Model:
    red = Paint(0xD83830)
    skirt = slab(red, 2, [(-5, -2), (5, -2), (3.5, -10), (-3.5, -10)]).turned(roll=18).at(y=7.5)
    collar = hoop(STEEL, 7, 2.4, 5, 6).at(z=19)
    return still(
        (
            _vest(red, WHITE, CYAN_LIGHT, 1.5)
            + collar
            + (pauldron(6, red, WHITE).at(0, 13, 16) + skirt).paired()
        ).at(z=4),
        3,
    )


def armor_shard() -> Model:
    shield = badge(STEEL, 3, symmetric((16, 0), (14, 6), (6, 5.5), (0, 0)), 1)
    return still(shield.marked(patch(CYAN_LIGHT, z=(6, 8.5), y=(0, 3.8), slant=0.8)))


def _generator(casing: Paint) -> Solid:
    return drum(
        casing, 6, (0, 3), (3, 6), (7, 6), (8, 4), (14, 4), (15, 6), (19, 6), (22, 3)
    ).marked(patch(GREEN_LIGHT, z=(8.2, 13.8)))


def power_screen() -> Model:
    screen = badge(GUNMETAL, 1.5, symmetric((22, 6), (11, 11), (0, 6))).marked(
        slots(GREEN_LIGHT, "z", 5, y=(0, 6), z=(3, 19))
    )
    return still(_generator(IRON).at(-3) + screen.at(4), 3)


def power_shield() -> Model:
    return still(
        _generator(BRASS)
        + hoop(GREEN_LIGHT, 13, 2, 2.5).turned(pitch=28).at(z=11).around("yaw", 2),
        3,
    )
