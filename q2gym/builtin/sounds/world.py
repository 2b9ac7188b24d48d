"""Doors, lifts and water, and the ambience that maps ask for by name."""

from functools import partial

from .parts import (
    arc,
    beeps,
    blast,
    bubble,
    bubbles,
    charge,
    clank,
    crackle,
    hiss,
    hum,
    latch,
    motor,
    servo,
    sparks,
    splash,
    squelch,
    stomp,
    thump,
    wind,
)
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
    line,
    loop,
    mix,
    pulse,
    repeated,
    roomy,
    scattered,
    sweep,
    swell,
    tone,
)


def _drone(pitch: int) -> Signal:
    """The room tone of a large plant. No two pitches have the same character."""
    beats, brightness = (1 + pitch % 5) / 2, 0.6 + pitch % 7 / 4
    return hum(2, pitch, brightness, beats) + (0.2 + pitch % 3 / 5) * wind(2, pitch, 7 * pitch)


def _computer(pitch: int) -> Signal:
    chatter = scattered(4, 14, lambda kind: beeps((19 + round(14 * kind) + pitch % 5,), 0.06))
    return hum(4, pitch, 0.7) + 0.5 * chatter


def _pump(strokes: int, pitch: int) -> Signal:
    stroke = mix(stomp(0.4, pitch), after(0.9 / strokes, 0.15 * hiss(0.35, 40 * pitch)))
    return repeated(2, strokes, stroke) + 0.12 * motor(2, pitch, 500)


def _fan(blades: int) -> Signal:
    return wind(2, 6 * blades, 70 * blades, 0.05) * pulse(2, blades, 0.55) + 0.4 * hum(
        2, 6 * blades
    )


def _stream(pitch: int) -> Signal:
    return 0.5 * wind(3, pitch, 4 * pitch) + 0.6 * bubbles(3, 130, pitch)


def _field(pitch: int) -> Signal:
    return hum(2, pitch, 2.5, beats=5) + 0.15 * arc(2, pitch)


def _drip(pitch: float) -> Signal:
    return roomy(bubble(pitch), 0.4, 0.5)


def _battle(seconds: float) -> Signal:
    """Far away."""
    shots = scattered(seconds, 9, lambda kind: blast(0.5, 45 + round(25 * kind), 0.35))
    return mix(0.35 * shots * swell(seconds), blast(2, 30 + 3 * seconds, 0.3))


def _flyby(seconds: float) -> Signal:
    jet = sweep(seconds, (900, 1000, 800, 280, 200), 1.2) + 0.5 * wind(seconds, 45, 160)
    return (jet + 0.25 * tone(seconds, (1500, 1480, 1350, 850, 800))) * swell(seconds) ** 2


def _siren(seconds: float, low: float, high: float) -> Signal:
    horn = tone(seconds, (low, high, high, high), 1.8) * line(seconds, (0, *[1] * 8, 0, 0))
    return roomy(horn, 0.4)


def _gate(seconds: float) -> Signal:
    return mix(stomp(0.5, 70), 0.3 * servo(seconds, 40, 52, 52, 46), after(seconds, stomp(0.7, 52)))


def _numbered(stem: str, recipes: list[Recipe]) -> dict[str, Recipe]:
    return {f"world/{stem}{number}": recipe for number, recipe in enumerate(recipes, start=1)}


SOUNDS = {
    "doors/dr1_strt": Recipe(
        PLAIN, lambda: mix(latch(420, 0), 0.25 * hiss(0.5, 3000), 0.3 * servo(0.6, 50, 84, 90))
    ),
    "doors/dr1_mid": loop(SOFT, lambda: motor(1, 90, 1100)),
    "doors/dr1_end": Recipe(PLAIN, lambda: mix(stomp(0.55, 74), after(0.1, 0.1 * hiss(0.5, 2400)))),
    "plats/pt1_strt": Recipe(SOFT, lambda: mix(stomp(0.25, 110), 0.4 * servo(0.5, 70, 125, 135))),
    "plats/pt1_mid": loop(QUIET, lambda: motor(1, 135, 700) * pulse(1, 9, 0.3)),
    "plats/pt1_end": Recipe(SOFT, lambda: mix(stomp(0.35, 92), 0.25 * servo(0.3, 135, 60))),
    "switches/butn2": Recipe(SOFT, lambda: mix(latch(760, 0), after(0.08, beeps((12, 17), 0.1)))),
    "world/land": Recipe(SOFT, lambda: thump(0.3, 84)),
    "world/mov_watr": Recipe(SOFT, lambda: _stream(320) * swell(3, 0.15)),
    "world/stp_watr": Recipe(QUIET, lambda: splash(1, 380)),
    "world/electro": Recipe(SOFT, lambda: sparks(1, 120)),
    "world/quake": Recipe(PLAIN, lambda: (wind(2, 30, 110) + 0.1 * crackle(2, 25)) * swell(2, 0.3)),
    **_numbered(
        "spark", [Recipe(QUIET, partial(sparks, 0.2 + n % 3 / 5, 80 + 11 * n)) for n in range(7)]
    ),
    # The rest are played only by a map's speakers, and by teleporters.
    **_numbered(
        "amb",
        [loop(FAINT if n < 8 else SOFT, partial(_drone, 44 + 37 * n % 91)) for n in range(24)],
    ),
    **_numbered("comp_hum", [loop(QUIET, partial(_computer, pitch)) for pitch in (120, 91, 152)]),
    **_numbered("l_hum", [loop(FAINT, partial(hum, 1, pitch, 3)) for pitch in (120, 100)]),
    **_numbered("force", [loop(SOFT, partial(_field, pitch)) for pitch in (80, 104, 170)]),
    **_numbered("fan", [loop(SOFT, partial(_fan, blades)) for blades in (9, 14)]),
    **_numbered("pump", [loop(SOFT, partial(_pump, n, 48 + 8 * n)) for n in (2, 1, 3)]),
    **_numbered("mach", [loop(SOFT, partial(_pump, n, 70 + 9 * n)) for n in (8, 4, 6)]),
    **_numbered("curnt", [loop(FAINT, partial(_stream, pitch)) for pitch in (600, 800, 1000)]),
    **_numbered("bubl", [loop(FAINT, partial(bubbles, 3, n, 10 * n)) for n in (30, 24, 18)]),
    **_numbered("steam", [loop(FAINT, partial(wind, 2, low, 7000)) for low in (4000, 2000, 3000)]),
    **_numbered("wind", [loop(SOFT, partial(wind, 4, low, 4 * low, 0.35)) for low in (220, 130)]),
    **_numbered("train", [loop(SOFT, partial(motor, 1, pitch, 800)) for pitch in (58, 44)]),
    **_numbered("drip", [Recipe(FAINT, partial(_drip, pitch)) for pitch in (900, 1500, 1150)]),
    **_numbered("airhiss", [Recipe(SOFT, partial(hiss, 0.6, pitch)) for pitch in (4200, 5600)]),
    **_numbered("battle", [Recipe(SOFT, partial(_battle, 3 + n / 5)) for n in range(5)]),
    **_numbered("explod", [Recipe(LOUD, partial(blast, 2 / n, 40 + 9 * n, 0.7)) for n in (1, 3)]),
    **_numbered("flyby", [Recipe(PLAIN, partial(_flyby, seconds)) for seconds in (4, 3, 5)]),
    **_numbered("flesh", [Recipe(SOFT, partial(squelch, 0.7, pitch)) for pitch in (700, 480)]),
    **_numbered(
        "klaxon", [Recipe(SOFT, partial(_siren, 1.2, low, 1.5 * low)) for low in (170, 390)]
    ),
    **_numbered("lite_on", [Recipe(SOFT, partial(stomp, 0.6, pitch)) for pitch in (120, 100, 85)]),
    "world/lite_out": Recipe(SOFT, lambda: mix(sparks(0.4, 100), 0.6 * charge(1.2, 240, 50))),
    "world/fusein": Recipe(SOFT, lambda: mix(latch(560, 0), 0.6 * charge(1, 60, 240))),
    "world/fuseout": Recipe(SOFT, lambda: mix(latch(620, 0), 0.6 * charge(1.2, 300, 60))),
    "world/x_alarm": Recipe(SOFT, lambda: beeps((14, 9) * 2, 0.3, 1.5)),
    "world/brkglas": Recipe(
        PLAIN,
        lambda: mix(
            hiss(0.3, 5000),
            scattered(1.2, 30, lambda kind: clank(0.2, 1800 + 2600 * kind)) * decay(1.2, 3),
        ),
    ),
    "world/dr_short": Recipe(PLAIN, partial(_gate, 2.5)),
    "world/dr_long": Recipe(PLAIN, partial(_gate, 5.5)),
    "world/water1": loop(FAINT, partial(_stream, 700)),
    "world/lava1": loop(
        QUIET, lambda: bubbles(4, 36, 130) + 0.3 * wind(4, 40, 200) + 0.3 * crackle(4, 40)
    ),
    "world/drip_amb": loop(FAINT, lambda: scattered(5, 9, lambda kind: _drip(800 + 900 * kind))),
    "world/turbine1": loop(SOFT, lambda: hum(2, 610, 0.5, beats=3) + _fan(22)),
    "world/bigpump": loop(SOFT, partial(_pump, 1, 42)),
    "world/bigpump2": loop(SOFT, partial(_pump, 2, 38)),
    "world/lashum1": loop(FAINT, partial(_field, 220)),
}
