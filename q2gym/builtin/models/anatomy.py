"""Parts that many figures share. Limbs are left ones, and hang from their joints."""

from .kit.bipeds import Biped
from .kit.paints import (
    BLACK,
    CYAN_LIGHT,
    FLAME,
    GUNMETAL,
    HAZARD,
    RED_LIGHT,
    RUBBER,
    STEEL,
    Paint,
    patch,
    slots,
    spot,
)
from .kit.shapes import (
    CRATE,
    DIAMOND,
    GABLED,
    KEELED,
    ROUND5,
    ROUND6,
    SQUARE,
    Solid,
    barrel,
    column,
    drum,
    hull,
    spike,
    tube,
)
from .kit.skeletons import Body, limbs
from .kit.space import ORIGIN


def armoured_legs(
    figure: Biped, girth: float, armour: Paint, trim: Paint, under: Paint = RUBBER
) -> Body:
    """A plated thigh, a greave that rises to a knee guard, and a boot."""
    half, g, sole = figure.leg / 2, girth, -figure.ankle
    thigh = column(
        armour,
        ROUND6,
        (1, 0.85 * g, 0.8 * g),
        (-0.35 * half, 1.1 * g, g),
        (-half, 0.72 * g, 0.7 * g),
    )
    shin = column(
        armour,
        KEELED,
        (0.22 * half, 0.35 * g, 0.5 * g, 0.65 * g),
        (-0.1 * half, g, 0.9 * g, 0.15 * g),
        (-0.7 * half, 0.72 * g, 0.7 * g),
        (-half - 1, 0.9 * g, 0.85 * g),
    )
    boot = hull(
        GUNMETAL,
        SQUARE,
        (-1.1 * g, -0.55 * sole, 0.8 * g, 0.45 * sole),
        (0.9 * g, -0.55 * sole, 0.95 * g, 0.45 * sole),
        (2.2 * g, -0.22 * sole, 0.7 * g, 0.78 * sole),
    )
    return limbs(
        "leg",
        thigh.marked(
            patch(under, z=(-99, -0.72 * half)), patch(under, x=(-99, -0.45 * g))
        ).opened(),
        shin.marked(
            patch(trim, z=(-0.16 * half, 99), x=(0, 99)), patch(GUNMETAL, z=(-99, -0.76 * half))
        ).opened(False),
        boot.marked(patch(armour, x=(g, 99)), patch(BLACK, z=(-99, 0.82 * sole))),
    )


def bird_legs(figure: Biped, girth: float, armour: Paint, trim: Paint) -> Body:
    """For knees that bend backward: a deep haunch, a piston, and two toes."""
    half, g, sole = figure.leg / 2, girth, -figure.ankle
    haunch = column(
        armour,
        GABLED,
        (0.8 * g, 0.8 * g, 0.6 * g),
        (-0.2 * half, 1.4 * g, g),
        (-1.1 * half, 0.65 * g, 0.65 * g),
    )
    shank = column(
        GUNMETAL,
        ROUND5,
        (0.5 * g, 0.7 * g, 0.6 * g),
        (-0.5 * half, 0.7 * g, 0.65 * g),
        (-half, 0.45 * g, 0.45 * g),
    )
    toe = hull(
        armour,
        SQUARE,
        (-1.2 * g, -0.25 * sole, 0.3 * g, 0.75 * sole),
        (0, -0.62 * sole, 0.5 * g, 0.38 * sole),
        (2.6 * g, 0, 0.2 * g, sole),
    )
    return limbs(
        "leg",
        haunch.marked(
            spot(STEEL, (0, g, -0.15 * half), 0.6 * g), patch(trim, z=(-0.8 * half, -0.62 * half))
        ),
        shank.marked(patch(STEEL, z=(-99, -0.55 * half))).opened(),
        toe.marked(patch(STEEL, x=(1.4 * g, 99))).turned(yaw=16).at(y=0.25 * g).paired(),
    )


def upper_arm(figure: Biped, girth: float, paint: Paint = RUBBER) -> Solid:
    return column(
        paint, ROUND5, (0, girth, girth), (-figure.arm / 2 - 1, 0.8 * girth, 0.8 * girth)
    ).opened()


def gauntlet(figure: Biped, girth: float, armour: Paint, hand: Paint = GUNMETAL) -> Solid:
    """A forearm that ends in a fist."""
    half, g = figure.arm / 2, girth
    forearm = column(
        armour,
        ROUND5,
        (0.5 * g, 0.7 * g, 0.7 * g),
        (-0.2 * half, 1.1 * g, 1.1 * g),
        (-0.75 * half, 0.7 * g, 0.7 * g),
    )
    fist = column(
        hand, SQUARE, (-0.7 * half, 0.55 * g, 0.5 * g), (-0.8 * half - 1.3 * g, 0.8 * g, 0.65 * g)
    )
    return forearm.opened(False) + fist.marked(
        slots(None, "x", 2, x=(-0.45 * g, 0.45 * g), z=(-99, -half))
    ).opened(last=False)


def pauldron(size: float, armour: Paint, trim: Paint) -> Solid:
    """It sits on the chest, over a shoulder at the origin."""
    s = size
    shell = column(
        armour,
        GABLED,
        (-0.7 * s, 0.85 * s, s),
        (0.25 * s, 0.95 * s, 1.05 * s),
        (0.85 * s, 0.55 * s, 0.65 * s, -0.15 * s),
    )
    return shell.marked(patch(trim, z=(-0.45 * s, -0.1 * s))).turned(pitch=14, yaw=90).at(y=0.2 * s)


def pelvis(figure: Biped, depth: float, armour: Paint, buckle: Paint = STEEL) -> Solid:
    wide = figure.hip + 0.45 * depth
    belt = column(
        armour,
        GABLED,
        (-1.1 * depth, 0.55 * depth, 0.3 * wide),
        (0.1 * depth, depth, wide),
        (0.7 * depth, 0.9 * depth, 0.92 * wide),
        (1.7 * depth, 0.4 * depth, 0.4 * wide),
    )
    return belt.marked(
        patch(GUNMETAL, z=(0.2 * depth, 99)),
        patch(buckle, x=(0, 99), y=(0, 0.3 * depth), z=(0.2 * depth, 0.7 * depth)),
    ).opened()


def flash(size: float, paint: Paint = FLAME) -> Solid:
    """A muzzle flash along x: a tongue, and a star that is seen from ahead."""
    tongue = hull(paint, DIAMOND, (0, 0, 0), (0.5 * size, 0.4 * size, 0.4 * size), (2 * size, 0, 0))
    ray = spike(paint, (0.4 * size, 0, 0), (0.8 * size, 0, 1.1 * size), 0.3 * size, sides=3)
    return tongue + ray.around("roll", 3)


def rotary_gun(length: float, radius: float, casing: Paint, trim: Paint) -> Solid:
    """Along x, from the origin: a drum, and a bundle of barrels."""
    r, front = radius, 0.5 * length
    drum = barrel(casing, 6, (-0.8 * r, 0.6 * r), (0, r), (front, r)).marked(
        patch(trim, x=(0.7 * front, 0.88 * front))
    )
    pipe = barrel(STEEL, 4, (front, 0.3 * r), (length, 0.3 * r)).marked(
        patch(GUNMETAL, x=(0.82 * length, 0.92 * length)), spot(BLACK, (length, 0, 0), 0.22 * r)
    )
    return drum + pipe.opened(last=False).at(z=0.48 * r).around("roll", 3)


def cannon(length: float, radius: float, casing: Paint, light: Paint) -> Solid:
    """Along x, from the origin: a vented breech, and a barrel with a lit bore."""
    r, front = radius, 0.55 * length
    breech = hull(
        casing,
        GABLED,
        (-0.8 * r, 0.6 * r, 0.6 * r),
        (0.1 * length, r, r),
        (front, 0.85 * r, 0.8 * r),
    )
    pipe = barrel(GUNMETAL, 6, (front, 0.5 * r), (0.85 * length, 0.5 * r), (length, 0.72 * r))
    return breech.marked(
        slots(light, "x", 3, x=(0.18 * length, 0.48 * length), z=(-0.4 * r, 0.2 * r))
    ) + pipe.marked(spot(light, (length, 0, 0), 0.45 * r)).opened(last=False)


def on_forearm(solid: Solid) -> Solid:
    """What was made along x, pointing down a forearm."""
    return solid.turned(pitch=90)


def rocket_rack(length: float, width: float, height: float, casing: Paint) -> Solid:
    """Along x, about the origin, with two rows of red noses."""
    front, h, w = length / 2, height / 2, width / 2
    tubes = [(front, y * w, z * h) for y in (0, 0.58) for z in (-0.42, 0.42)]
    radius = min(0.26 * w, 0.38 * h)
    return hull(
        casing, CRATE, (-front, 0.8 * h, 0.85 * w), (-0.5 * front, h, w), (front, h, w)
    ).marked(
        patch(HAZARD, x=(0.55 * front, 0.85 * front)),
        patch(BLACK, x=(front - 0.01, front + 1)),
        *(spot(RED_LIGHT, each, radius) for each in tubes),
    )


def talons(length: float, spacing: float, paint: Paint = STEEL) -> Solid:
    """Three, along x from the origin, that curve down."""
    talon = tube(
        paint,
        3,
        (0, 0, 0, 0.6 * spacing),
        (0.55 * length, 0, 0.1 * length, 0.5 * spacing),
        (length, 0, -0.2 * length, 0),
    ).opened()
    return talon + talon.turned(yaw=14).at(y=spacing).paired()


def thruster(radius: float, length: float, casing: Paint, fire: Paint) -> Solid:
    """It hangs from the origin, and its jet points down."""
    r = radius
    bell = drum(casing, 6, (0, 0.55 * r), (-0.3 * length, r), (-length, 0.8 * r)).marked(
        patch(GUNMETAL, z=(-99, -0.7 * length)),
        patch(STEEL, z=(-0.2 * length, 99)),
        spot(BLACK, ORIGIN, 0.45 * r),
        patch(CYAN_LIGHT, z=(-0.5 * length, -0.43 * length)),
    )
    return bell + spike(fire, (0, 0, -length), (0, 0, -length - 2.6 * r), 0.6 * r)
