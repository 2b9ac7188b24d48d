"""Pickups, powers and messages. Good news rises in pitch, and a warning falls."""

from .parts import beeps, blast, charge, chime, chord, clank, hiss, latch, shimmer, thump
from .signals import LOUD, PLAIN, QUIET, SOFT, Recipe, after, mix, pulse

QUAD, SHIELD = (-17, -10, -5, 2), (-12, -5, 0, 4, 7)  # chords

SOUNDS = {
    "items/s_health": Recipe(SOFT, lambda: chime((19,), 0, 0.25, 0.5)),
    "items/n_health": Recipe(SOFT, lambda: chime((12, 19), 0.07, brightness=0.5)),
    "items/l_health": Recipe(SOFT, lambda: chime((12, 16, 19), 0.07, brightness=0.5)),
    "items/m_health": Recipe(PLAIN, lambda: chime((7, 12, 16, 19, 24), 0.07, 0.55, 0.7)),
    "items/pkup": Recipe(SOFT, lambda: chime((2, 9, 14), 0.05, 0.5, 2)),
    "misc/am_pkup": Recipe(SOFT, lambda: latch(1600, 0, 0.06, 0.15)),
    "misc/w_pkup": Recipe(SOFT, lambda: mix(latch(850, 0, 0.16, 0.2), 0.5 * chime((-5, 2), 0.16))),
    "misc/ar1_pkup": Recipe(PLAIN, lambda: mix(thump(0.2, 90), after(0.07, clank(0.6, 392)))),
    "misc/ar2_pkup": Recipe(SOFT, lambda: clank(0.35, 1568)),
    "misc/ar3_pkup": Recipe(PLAIN, lambda: mix(clank(0.5, 294), 0.5 * charge(0.7, 150, 600))),
    "items/respawn1": Recipe(SOFT, lambda: shimmer(0.3, 700, 1900)),
    # Powers: taken, running out, and at work.
    "items/damage": Recipe(PLAIN, lambda: chord(1.6, QUAD, bend=1.5)),
    "items/damage2": Recipe(PLAIN, lambda: chord(2.6, QUAD, bend=0.6) * pulse(2.6, 3, 0.8)),
    "items/damage3": Recipe(PLAIN, lambda: chord(0.7, [note + 7 for note in QUAD], peak=0.05)),
    "items/protect": Recipe(PLAIN, lambda: mix(chord(1.8, SHIELD), chime((12, 19, 24), 0.15, 1))),
    "items/protect2": Recipe(PLAIN, lambda: chord(2.6, SHIELD, bend=0.7) * pulse(2.6, 5, 0.7)),
    "items/protect4": Recipe(QUIET, lambda: mix(clank(0.6, 523), 0.4 * chord(0.5, SHIELD))),
    "items/airout": Recipe(SOFT, lambda: mix(beeps((16, 12) * 3, 0.25), 0.3 * hiss(1.8, 2500))),
    "misc/power1": Recipe(SOFT, lambda: charge(0.8, 160, 900)),
    "misc/power2": Recipe(SOFT, lambda: charge(0.9, 900, 140)),
    # Coming and going.
    "misc/tele1": Recipe(PLAIN, lambda: mix(shimmer(0.6, 180, 1100), thump(0.3, 60))),
    "misc/bigtele": Recipe(LOUD, lambda: mix(shimmer(2.6, 70, 700), after(0.5, blast(2, 40, 0.5)))),
    # Messages.
    "misc/talk": Recipe(SOFT, lambda: beeps((19, 24, 19), 0.08)),
    "misc/talk1": Recipe(SOFT, lambda: beeps((26,), 0.1)),
    "misc/trigger1": Recipe(SOFT, lambda: beeps((7, 14), 0.12, 1.2)),
    "misc/pc_up": Recipe(SOFT, lambda: beeps((14, 21, 17, 24, 14, 21, 26), 0.09)),
    "misc/secret": Recipe(PLAIN, lambda: chime((7, 11, 14, 18, 21), 0.1, 0.7)),
    "misc/keytry": Recipe(SOFT, lambda: beeps((-8, -11), 0.24, 2.5)),
    "misc/keyuse": Recipe(SOFT, lambda: mix(beeps((7, 12, 19), 0.11), latch(500, 0.4, 0.5))),
}
