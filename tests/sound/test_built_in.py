import ast
import os
import subprocess
import sys
import zlib
from dataclasses import fields
from importlib import import_module
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import q2gym
from q2gym.builtin import sounds
from q2gym.game.catalogue import import_game
from q2gym.game.classes import CLASSES, ITEMS
from q2gym.jit import Record, id_of
from q2gym.runtime.compiling import NO_DATA
from q2gym.sound import cues
from q2gym.sound.loading import load_bank

from .waves import RATE

PACKAGE = Path(q2gym.__file__).parent
SIGHTS = (
    "soldier/solsght1 infantry/infsght1 gunner/sight1 berserk/sight gladiator/sight tank/sight1 "
    "chick/chksght1 medic/medsght1 brain/brnsght1 mutant/mutsght1 parasite/parsght1 makron/voice "
    "flipper/flpsght1 flyer/flysght1 floater/fltsght1 hover/hovsght1"
)
SHOTS = (
    "weapons/blastf1a weapons/shotgf1b weapons/sshotf1b weapons/machgf1b weapons/grenlf1a "
    "weapons/rocklf1a weapons/hyprbf1a weapons/railgf1a weapons/bfg__f1y"
)


def samples_of(name):
    bank = load_bank(NO_DATA, RATE)
    clip = bank.clip(id_of(name))
    return bank.ours.numpy()[clip.first : clip.first + clip.length].astype(float)


def texts_in(thing, seen):
    """In tables, however deep, which is where a name that is put together ends up."""
    if isinstance(thing, str):
        yield thing
    elif id(thing) not in seen:
        seen[id(thing)] = thing
        if isinstance(thing, Record) and thing:
            thing = [getattr(thing, field.name) for field in fields(thing)]
        for part in thing if isinstance(thing, tuple | list) else ():
            yield from texts_in(part, seen)


def names_that_can_be_played():
    import_game()
    texts, things = set(), [*CLASSES.values(), *ITEMS.values(), *vars(cues).values()]
    for path in (PACKAGE / "game").rglob("*.py"):
        name = ".".join(("q2gym", *path.relative_to(PACKAGE).with_suffix("").parts))
        things += vars(import_module(name.removesuffix(".__init__"))).values()
        nodes = ast.walk(ast.parse(path.read_bytes()))
        texts |= {node.value for node in nodes if isinstance(node, ast.Constant)}
    texts |= set(texts_in(things, {}))
    wavs = {text for text in texts if isinstance(text, str) and text.endswith(".wav")}
    return {text for text in wavs if text.startswith("*") or "/" in text}


def test_every_name_that_the_game_can_play_has_a_sound():
    names = names_that_can_be_played()
    put_together = "soldier/soldeth3.wav", "items/m_health.wav", "tank/tnkatk2e.wav", "*fall1.wav"
    assert names >= {*put_together, "insane/insane10.wav", "player/male/pain75_2.wav"}
    assert [name for name in sorted(names) if not len(samples_of(name))] == []


def test_each_is_audible_unclipped_centred_and_unlike_any_other():
    every = {name: samples_of(name) for name in sounds.names()}
    for name, samples in every.items():
        assert 1500 < np.abs(samples).max() < 32_000, name
        assert abs(samples.mean()) < 0.2 * samples.std(), name
    assert len({samples.tobytes() for samples in every.values()}) == len(every)


def test_none_clicks_at_its_ends_or_at_its_seam():
    for name in sounds.names():
        samples = samples_of(name)
        if sounds.is_loop(name):
            kinks = np.abs(np.diff(np.append(samples, samples[:2]), 2))
            assert kinks[-2:].max() <= kinks[:-2].max(), name
        else:
            assert samples[0] == samples[-1] == 0, name


def test_what_the_game_loops_is_made_to_loop():
    import_game()
    looped = {each.species.loop_sound for each in CLASSES.values() if each.species}
    looped |= {item.weapon.hum for item in ITEMS.values() if item.weapon}
    assert len(looped) > 5
    assert all(map(sounds.is_loop, looped - {""}))


@pytest.mark.parametrize("names", [SIGHTS, SHOTS], ids=["species", "weapons"])
def test_they_can_be_told_apart_by_a_coarse_spectrogram(names):
    def picture(name):
        """Half octaves by 50 ms, with a length of 1."""
        frames = np.resize(np.append(samples_of(f"{name}.wav"), np.zeros(RATE)), (20, RATE // 20))
        power = np.abs(np.fft.rfft(frames * np.hanning(RATE // 20))) ** 2
        bands = np.sqrt(np.add.reduceat(power, np.geomspace(3, 384, 15).astype(int), axis=1))
        return bands.ravel() / np.linalg.norm(bands)

    pictures = {name: picture(name) for name in names.split()}
    for one, other in combinations(pictures, 2):
        assert pictures[one] @ pictures[other] < 0.9, (one, other)


def test_they_do_not_depend_on_the_process_or_its_vector_instructions():
    names = sounds.names()[::12]
    code = (
        "import sys, zlib; from q2gym.builtin.sounds import synthesise;"
        "print(*(zlib.crc32(synthesise(name).samples) for name in sys.argv[1:]))"
    )
    features = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    plain = os.environ | {"NPY_DISABLE_CPU_FEATURES": " ".join(features)}
    output = subprocess.check_output([sys.executable, "-c", code, *names], env=plain, text=True)
    assert output.split() == [str(zlib.crc32(samples_of(name).astype("i2"))) for name in names]
