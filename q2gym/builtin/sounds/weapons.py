"""The players' weapons, and what they fire."""

from functools import partial

from .parts import (
    arc,
    blast,
    bubbles,
    charge,
    clank,
    click,
    crackle,
    gunshot,
    hum,
    latch,
    launch,
    motor,
    servo,
    sparks,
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
    decay,
    loop,
    mix,
    pulse,
    repeated,
    roomy,
    sweep,
    tone,
)

BFG_WIND_UP = 0.8  # seconds from its flash to its ball


def rail() -> Signal:
    """A crack, and a ringing that spirals away."""
    spiral = tone(1.2, (2600, 900, 520, 380), (2, 0.5), ratio=1.41) * pulse(1.2, (40, 9), 0.7)
    air = sweep(1.2, (6000, 1500, 700)) * decay(1.2, 4)
    return mix(0.7 * gunshot(0.25, 80, crack=2), spiral * decay(1.2, 3), 0.4 * air)


def bfg_shot(wind_up: float, pitch: float) -> Signal:
    release = mix(blast(1.3, 0.6 * pitch, 0.6), 0.9 * zap(1.0, 2.5 * pitch))
    return mix(0.7 * charge(wind_up + 0.05, pitch, 8 * pitch), after(wind_up, release))


def pop(pitch: float) -> Signal:
    """A grenade leaves its tube."""
    tube = tone(0.22, (4.5 * pitch, 2.6 * pitch, 2.2 * pitch)) * decay(0.22)
    return roomy(mix(gunshot(0.2, pitch, crack=0.2), 1.2 * tube), 0.4)


def _ricochet(seconds: float, pitch: float) -> Signal:
    whine = tone(seconds, (pitch, 0.6 * pitch, 0.45 * pitch)) * pulse(seconds, (90, 50), 0.5)
    return roomy(mix(click(pitch), 0.7 * whine * decay(seconds, 3, attack=0.02)), 0.2)


def _pump(pitch: float, start: float) -> Signal:
    slide = after(start, 0.25 * whoosh(0.2, 1.5 * pitch))
    return mix(latch(pitch, start, start + 0.17, start + 0.2), slide)


SOUNDS = {
    "weapons/blastf1a": Recipe(PLAIN, lambda: zap(0.32, 520)),
    "weapons/hyprbf1a": Recipe(PLAIN, lambda: zap(0.13, 760)),
    "weapons/laser2": Recipe(PLAIN, lambda: zap(0.4, 380)),
    "weapons/shotgf1b": Recipe(LOUD, lambda: gunshot(0.45, 92)),
    "weapons/sshotf1b": Recipe(
        1.2 * LOUD,
        lambda: mix(gunshot(0.7, 64), after(0.03, gunshot(0.5, 78)), 0.3 * _pump(900, 0.7)),
    ),
    **{
        f"weapons/machgf{number}b": Recipe(PLAIN, partial(gunshot, 0.2, 122 + 5 * number, 1.4))
        for number in range(1, 6)
    },
    "weapons/grenlf1a": Recipe(LOUD, lambda: pop(70)),
    "weapons/rocklf1a": Recipe(LOUD, lambda: launch(1.0, 72)),
    "weapons/railgf1a": Recipe(LOUD, rail),
    "weapons/bfg__f1y": Recipe(LOUD, lambda: bfg_shot(BFG_WIND_UP, 90)),
    # Handling.
    "weapons/shotgr1b": Recipe(SOFT, lambda: _pump(1300, 0.3)),
    "weapons/grenlr1b": Recipe(SOFT, lambda: latch(1000, 0.25, 0.33, 0.41, 0.55)),
    "weapons/rocklr1b": Recipe(
        QUIET, lambda: mix(after(0.15, 0.3 * servo(0.35, 180, 260)), latch(700, 0.5))
    ),
    "weapons/noammo": Recipe(QUIET, lambda: latch(1900, 0, 0.04)),
    "weapons/chngnu1a": Recipe(QUIET, lambda: servo(0.8, 40, 110, 160, 180)),
    "weapons/chngnl1a": loop(QUIET, lambda: motor(1, 180, 3000) * pulse(1, 30, 0.4)),
    "weapons/chngnd1a": Recipe(
        QUIET, lambda: motor(1.4, (180, 110, 30), 2500) * decay(1.4, 2, 0.02)
    ),
    "weapons/hyprbl1a": loop(QUIET, lambda: hum(1, 620, 1.5, beats=10)),
    "weapons/hyprbd1a": Recipe(QUIET, lambda: charge(0.9, 620, 110)),
    "weapons/rg_hum": loop(QUIET, lambda: hum(1, 82, 1.2, beats=3)),
    "weapons/bfg_hum": loop(QUIET, lambda: hum(1, 55, 2.2) * pulse(1, 4, 0.4)),
    "weapons/hgrena1b": Recipe(SOFT, lambda: mix(latch(1500, 0.05), after(0.2, clank(0.4, 2300)))),
    "weapons/hgrenc1b": loop(QUIET, lambda: repeated(1, 4, click(1400, 0.06))),
    "weapons/hgrent1a": Recipe(SOFT, lambda: whoosh(0.3, 900)),
    # In flight.
    "misc/lasfly": loop(SOFT, lambda: hum(1, 880, 0.8, beats=23) + 0.4 * wind(1, 2500, 5000)),
    "weapons/rockfly": loop(LOUD, lambda: wind(1.5, 70, 900, 0.1) + 0.4 * crackle(1.5, 90)),
    "weapons/bfg__l1a": loop(LOUD, lambda: hum(2, 98, 3, beats=7) + 0.5 * arc(2, 49)),
    # Arriving.
    "weapons/lashit": Recipe(SOFT, lambda: mix(sparks(0.25, 190), 0.6 * zap(0.08, 1300))),
    "weapons/grenlb1b": Recipe(SOFT, lambda: mix(clank(0.25, 640), 0.6 * thump(0.08, 150))),
    "weapons/hgrenb1a": Recipe(SOFT, lambda: clank(0.3, 1050)),
    "weapons/hgrenb2a": Recipe(SOFT, lambda: clank(0.3, 1220)),
    "weapons/rocklx1a": Recipe(1.3 * LOUD, lambda: blast(1.3, 52)),
    "weapons/grenlx1a": Recipe(1.2 * LOUD, lambda: blast(1.1, 64, 1.2)),
    "weapons/xpld_wat": Recipe(
        LOUD, lambda: mix(blast(1.2, 46, 0.25), 0.2 * bubbles(1.2, 40, 300) * decay(1.2, 2, 0.2))
    ),
    "weapons/bfg__x1b": Recipe(
        1.3 * LOUD, lambda: mix(blast(1.7, 42), 0.5 * charge(1.5, 900, 70), 0.2 * sparks(1.5, 60))
    ),
    "world/ric1": Recipe(SOFT, lambda: _ricochet(0.45, 2600)),
    "world/ric2": Recipe(SOFT, lambda: _ricochet(0.35, 3400)),
    "world/ric3": Recipe(SOFT, lambda: _ricochet(0.55, 4100)),
}
