"""A player's voice and body."""

from dataclasses import replace
from functools import partial

from .parts import bubbles, click, crackle, hiss, splash, squelch, thump, wind
from .signals import (
    FAINT,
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
    noise,
    sweep,
    swell,
)
from .throats import Throat

MARINE = Throat(118, rasp=0.3, breath=0.2, echo=0.08)
SCREAMING = replace(MARINE, pitch=170, rasp=0.5)
GASPING = replace(MARINE, breath=0.9)
SUBMERGED = replace(MARINE, size=1.7, trill=13)


def _step(pitch: float) -> Signal:
    """The heel, and then the sole."""
    scuff = noise(0.12, 5 * pitch, 24 * pitch) * decay(0.12, 5, attack=0.01)
    return mix(thump(0.12, pitch), 0.25 * click(9 * pitch), after(0.045, 0.25 * scuff))


def _landing(cry: Signal, pitch: float) -> Signal:
    return mix(1.5 * thump(0.25, pitch), 0.6 * _step(1.3 * pitch), after(0.04, cry))


def _gurgle(take: int, seconds: float) -> Signal:
    return mix(
        SUBMERGED.pain(take, seconds), bubbles(seconds, 16 + take, 480) * swell(seconds, 0.2)
    )


def _burn(take: int) -> Signal:
    return mix(SCREAMING.pain(take, 0.8), 0.12 * hiss(0.8, 4500))


def _breath(seconds: float, *pitch: float) -> Signal:
    return (sweep(seconds, pitch, 0.5) + 0.4 * bubbles(seconds, 12, pitch[0])) * swell(seconds)


SOUNDS = {
    **{
        f"player/step{number}": Recipe(1.5 * FAINT, partial(_step, pitch))
        for number, pitch in enumerate((104, 118, 96, 126), start=1)
    },
    **{  # the less health is left, the longer and the higher the cry
        f"player/male/pain{health}_{number}": Recipe(
            PLAIN,
            partial(replace(MARINE, pitch=150 - 0.4 * health).pain, health + number, seconds),
        )
        for health, seconds in {25: 0.6, 50: 0.5, 75: 0.38, 100: 0.28}.items()
        for number in (1, 2)
    },
    **{
        f"player/male/death{number}": Recipe(LOUD, partial(MARINE.death, number, seconds))
        for number, seconds in enumerate((1.0, 1.6, 0.8, 1.2), start=1)
    },
    "player/male/jump1": Recipe(SOFT, MARINE.grunt),
    "player/male/fall1": Recipe(LOUD, lambda: _landing(MARINE.pain(7, 0.5), 62)),
    "player/male/fall2": Recipe(PLAIN, lambda: _landing(MARINE.grunt(2, 0.25), 72)),
    "player/land1": Recipe(SOFT, lambda: mix(thump(0.2, 78), after(0.03, 0.7 * _step(110)))),
    "misc/udeath": Recipe(
        PLAIN, lambda: mix(squelch(0.6, 900), after(0.18, 0.5 * squelch(0.5, 1500)))
    ),
    # Liquids.
    "player/watr_in": Recipe(SOFT, lambda: splash(0.6, 700)),
    "player/watr_out": Recipe(QUIET, lambda: splash(0.6, 1200)),
    "player/watr_un": Recipe(
        SOFT, lambda: mix(bubbles(0.4, 14, 280) * decay(0.4, 2), thump(0.3, 70))
    ),
    "misc/h2ohit1": Recipe(QUIET, lambda: splash(0.35, 900)),
    "player/male/gurp1": Recipe(SOFT, partial(_gurgle, 1, 0.4)),
    "player/male/gurp2": Recipe(SOFT, partial(_gurgle, 2, 0.45)),
    "player/drown1": Recipe(SOFT, partial(_gurgle, 9, 1.3)),
    "player/gasp1": Recipe(SOFT, lambda: GASPING.moan(1, 0.8)),
    "player/gasp2": Recipe(SOFT, lambda: GASPING.pain(2, 0.35)),
    "player/u_breath1": Recipe(QUIET, lambda: _breath(1.1, 800, 1400)),
    "player/u_breath2": Recipe(QUIET, lambda: _breath(0.8, 700, 400)),
    "player/lava_in": Recipe(PLAIN, lambda: mix(splash(0.5, 350), 0.6 * hiss(1.1, 5000))),
    "player/lava1": Recipe(PLAIN, lambda: mix(splash(0.5, 300), 0.5 * hiss(0.8, 3800))),
    "player/lava2": Recipe(PLAIN, lambda: mix(splash(0.4, 420), 0.5 * hiss(0.5, 4400))),
    "player/burn1": Recipe(LOUD, partial(_burn, 1)),
    "player/burn2": Recipe(LOUD, partial(_burn, 2)),
    "player/fry": loop(QUIET, lambda: 0.5 * wind(1.5, 2500, 7000) + crackle(1.5, 160)),
    "misc/windfly": Recipe(SOFT, lambda: sweep(1.6, (300, 900, 450)) * swell(1.6, 0.3)),
}
