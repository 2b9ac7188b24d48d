"""Damages files at random, then loads, steps and draws whatever is accepted.

Compiled code reads raw memory, so the loaders are its only guard. A case must play, or be refused
with a `Q2GymError`, in bounded time and memory. Run it with every index checked:

    Q2GYM_CHECKED=1 python -m tests.fuzzing --minutes 60 [MORE.bsp ...]
"""

import faulthandler
import itertools
import shutil
import tempfile
import time
import traceback
import warnings
from collections import Counter, defaultdict
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from random import Random

import click
import numpy as np

from q2gym import Command, Game, Q2GymError
from q2gym.assets import prepared
from q2gym.engine.contents import Surface
from q2gym.game import placements
from q2gym.game.catalogue import import_game
from q2gym.game.classes import CLASSES
from q2gym.render.prepare import gallery
from q2gym.wrappers import Replay
from tests.formats import samples
from tests.mapping import sources
from tests.runtime import archives
from tests.sound.waves import wav

PATIENCE = 120  # seconds, for one case
SENSES = "rgb", "labels", "automap", "rays", "entities", "messages"
MODES = (
    {},
    {"skill": 3},
    {"mode": "coop", "players": 1, "bots": 1},
    {"mode": "deathmatch", "bots": 2},
)
PIXELS = (np.arange(256) // 3 * 7).astype(np.uint8).reshape(16, 16)
ART = {
    "pics/colormap.pcx": samples.pcx(PIXELS, bytes(range(256)) * 3),
    "pics/conchars.pcx": samples.pcx(np.tile(PIXELS, (8, 8))),
    "pics/i_health.pcx": samples.pcx(PIXELS),
    "textures/e1u1/floor1_3.wal": samples.wal(PIXELS),
    "env/unit1_up.tga": samples.tga(np.dstack([PIXELS] * 3), packed=True),
    "env/unit1_ft.tga": samples.tga(np.dstack([PIXELS] * 3)),
    "models/monsters/soldier/tris.md2": samples.md2(),
    "models/weapons/v_bfg/tris.md2": samples.md2(),
    "models/toy/skin.pcx": samples.pcx(PIXELS),
    "sprites/s_bfg1.sp2": samples.sp2(),
    "sprites/ball_0.pcx": samples.pcx(PIXELS),
    "sound/weapons/bfg__f1y.wav": wav(np.arange(300) * 99, cue=9, length=99),
}
NUMBERS = "0", "1", "-1", "2", "3", "0.1", "-0.01", "64", "255", "9999", "-99999", "2147483647"
NUMBERS += "1e-30", "1e30", "-1e38", "1e99", "nan", "inf", "", "x"
NAMES = "a", "a", "b", "b", "c", ""
TEXTS = *NAMES, "*1", "*0", "*9", "../x", "m", "az", "é%s\\n", "key_red_key", "x" * 300, "*x$a+b"


def fancy_room():
    """Sky, clear water and a flickering light take other paths through the renderer."""
    lumps = samples.room()
    lumps["textures"][0][8] = Surface.SKY
    lumps["textures"][1][8] = Surface.WARP | Surface.THIN_GLASS
    lumps["textures"][2][11] = 1  # its next frame
    lumps["faces"][2][5] = bytes([0, 1, 255, 255])  # the floor's light styles
    return lumps


ROOMS = [
    samples.pack_bsp(room(), wide) for room in (samples.room, fancy_room) for wide in (False, True)
]
SOURCE = sources.source(
    [*sources.walls(), sources.box((0, 0, 0), (64, 64, 32), "water")],
    sources.entity("light", origin="0 0 128", light=300, _color="1 0.5 0.5", style=1),
    sources.entity("func_door", sources.box((96, 0, 0), (112, 64, 96)), angle=90),
    sources.entity("monster_soldier", origin="100 -100 24"),
)


def play(game, random, senses=SENSES, steps=24):
    with game:
        game.give("all")
        game.console(f"use {random.choice(['rocket launcher', 'bfg10k', 'railgun'])}")
        for step in range(steps):
            if game.over:
                break
            aim = {"yaw": 50 * step, "pitch": 10 * (step % 9) - 40}
            game.step(Command(forward=400, attack=True, **aim))
            if step % 6 == 0:
                game.observe(senses, resolution=(64, 48), overlays=("status_bar", "messages"))


def damaged_map(originals, path, random):
    path = path.with_suffix(".bsp")
    path.write_bytes(samples.mutated_bsp(random.choice(originals), random))
    play(Game(path, **random.choice(MODES)), random)


def wild_entities(path, random):
    """Any class with any keys, wired to each other at random."""
    import_game()
    blocks = [samples.ENTITIES, sources.entity("trigger_always", target="a")]
    for classname in random.choices(sorted(CLASSES), k=random.randint(1, 12)):
        keys = {"origin": " ".join(str(random.randint(-110, 110)) for _ in "xy") + " 40"}
        keys |= {key: random.choice(NAMES) for key in ("target", "targetname")}
        keys |= {"model": "*1"} if CLASSES[classname].needs_brush else {}
        keys |= {"spawnflags": random.getrandbits(8) & random.getrandbits(8)}
        for key in random.choices(sorted(placements.KEYS - {"classname"}), k=random.randint(0, 9)):
            keys[key] = _wild_value(key, random)
        blocks.append(sources.entity(classname, **{key: keys[key] for key in keys if keys[key]}))
    path.with_suffix(".ent").write_text("\n".join(blocks), "utf-8")
    path.with_suffix(".bsp").write_bytes(ROOMS[0])
    game = Game(path.with_suffix(".bsp"), **random.choice(MODES))
    play(game, random, (*SENSES, "audio"), steps=80)


def _wild_value(key, random):
    if key in placements.NAMES | placements.TEXTS:
        return random.choice(NAMES if key in placements.NAMES else TEXTS)
    return " ".join(random.choices(NUMBERS, k=3 if key in placements.VECTORS else 1))


def damaged_source(path, random):
    words = SOURCE.split(" ")
    for _ in range(random.randint(1, 3)):
        words[random.randrange(len(words))] = random.choice([*NUMBERS, *random.sample(words, 9)])
    path.with_suffix(".map").write_text(" ".join(words), "utf-8")
    play(Game(path.with_suffix(".map")), random)


def damaged_art(path, random):
    name, level = random.choice(sorted(ART)), {"maps/room.bsp": ROOMS[2]}
    files = ART | level | {name: samples.mutated(ART[name], random, end=random.choice([32, None]))}
    path.with_suffix(".pak").write_bytes(samples.pak(files))
    senses = (*SENSES, "audio") if name.endswith(".wav") else SENSES
    play(Game("room", data=path.with_suffix(".pak")), random, senses)


def damaged_archive(path, random):
    suffix, pack = random.choice([(".pak", samples.pak), (".pkz", samples.zipped)])
    data = pack(ART | {"maps/room.bsp": ROOMS[2]})
    start, end = random.choice([(0, 12), (len(data) - 900, None), (0, None)])
    path.with_suffix(suffix).write_bytes(samples.mutated(data, random, start, end))
    play(Game("room", data=path.with_suffix(suffix)), random)


def damaged_save(path, random):
    with Game.load(_damaged("format-1.q2save", path, random)) as game:
        for _ in range(10):
            if not game.over:
                game.step()
        game.observe(SENSES, resolution=(64, 48))


def damaged_replay(path, random):
    shutil.copytree(archives.SAMPLES / "maps", path.with_name("maps"))
    Replay(_damaged("format-1.q2replay", path, random)).verify()


def _damaged(sample, path, random):
    def change(contents, _):
        junk = random.choice([*archives.NUMBERS, *archives.FLOATS, *archives.NAMES, None, [], {}])
        archives.damage(contents.get("world", contents), random, junk)

    return archives.edited(archives.SAMPLES / sample, path.parent, change)


KINDS = {
    "bsp": partial(damaged_map, ROOMS),
    "ent": wild_entities,
    "map": damaged_source,
    "art": damaged_art,
    "archive": damaged_archive,
    "save": damaged_save,
    "replay": damaged_replay,
}


def keep_mutants_out_of_the_cache():
    """And give their data none of the built-in models, which take seconds to make."""
    with Game("arena") as game:
        game.observe((*SENSES, "audio"), overlays=("status_bar", "messages"))
    stand_ins = gallery.stand_ins
    gallery.stand_ins = lambda data: [] if data.sources else stand_ins(data)
    prepared._write, prepared.claim = lambda *_: None, lambda *_: nullcontext()


def attempt(case, folder, seed):
    folder.mkdir()
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    try:
        case(folder / "mutant", Random(seed))
        return "played"
    except Q2GymError:
        return "refused"
    except Exception:
        traceback.print_exc()
        return "FAILED"
    finally:
        faulthandler.cancel_dump_traceback_later()
        shutil.rmtree(folder)


@click.command(help=__doc__)
@click.argument("maps", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--kind", "chosen", multiple=True, help="By default, all.")
@click.option("--minutes", default=1.0, help="Shared evenly by the kinds.")
@click.option("--cases", type=int, help="Of each kind, instead of a time.")
@click.option("--seed", default=0, help="Of the first case of each kind.")
def main(maps, chosen, minutes, cases, seed):
    kinds = KINDS | {path.name: partial(damaged_map, [path.read_bytes()]) for path in maps}
    spent, outcomes = dict.fromkeys(chosen or kinds, 0.0), defaultdict(Counter)
    faulthandler.enable()
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", category=UserWarning)  # of missing textures and classes
    keep_mutants_out_of_the_cache()
    with tempfile.TemporaryDirectory() as scratch:
        for turn in itertools.count():
            if turn >= cases * len(spent) if cases else sum(spent.values()) > 60 * minutes:
                break
            kind = list(spent)[turn % len(spent)] if cases else min(spent, key=spent.get)
            own_seed, start = seed + outcomes[kind].total(), time.monotonic()
            print(f"--kind {kind} --seed {own_seed}", flush=True)  # a failure may be a crash
            outcomes[kind][attempt(kinds[kind], Path(scratch, str(turn)), own_seed)] += 1
            spent[kind] += time.monotonic() - start
    for kind, counts in outcomes.items():
        print(kind, dict(counts), f"in {spent[kind]:.0f} s")
    total = sum(outcomes.values(), Counter())
    raise SystemExit(bool(total["FAILED"] or not total["played"]))


if __name__ == "__main__":
    main()
