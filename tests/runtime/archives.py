"""Ways to change a save or a replay while it stays a sound zip."""

from pathlib import Path

from hypothesis import strategies as st

from q2gym.runtime.saves.archives import read_archive, write_archive

SAMPLES = Path(__file__).parent / "samples"
NUMBERS = [-(2**31), -70000, -2, -1, 0, 1, 3, 17, 255, 1023, 1024, 70000, 2**31 - 1, 2**70]
FLOATS = [0.5, -1e30, 1e30, 1e300, float("inf"), float("nan")]
NAMES = ["", "x", "entities.1", "entities.900", "players.9", "spare", "slots.free", "item key_pass"]
JUNK = st.sampled_from([*NUMBERS, *FLOATS, *NAMES, None, True, [], {}, [[1]], [1, "x"], {"a": 1}])


def edited(path, folder, change):
    """`change` is given the contents and the parts."""
    contents, parts = read_archive(path, "file")
    change(contents, parts)
    write_archive(changed := folder / f"changed{path.suffix}", contents, parts)
    return changed


def damage(plain, random, junk):
    """Replace one value at any depth, or delete it."""
    key = random.choice(list(plain) if isinstance(plain, dict) else range(len(plain)))
    if isinstance(plain[key], dict | list) and plain[key] and random.random() < 0.9:
        damage(plain[key], random, junk)
    elif random.random() < 0.1:
        del plain[key]
    else:
        plain[key] = junk
