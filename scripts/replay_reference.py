"""Replays recordings of the original game on q2gym's engine and renderer.

For every .npz under IN_DIR this reads only `meta` and the `in_*` arrays, and writes the `out_*`
arrays under the same relative name in OUT_DIR. It needs the Quake II demo.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

from conformance import replay
from q2gym import Q2GymError
from q2gym.assets import find_data
from q2gym.storage import atomic_file


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("in_dir", type=Path, metavar="IN_DIR")
    parser.add_argument("out_dir", type=Path, metavar="OUT_DIR")
    parser.add_argument("--only", default="*", help="a shell pattern on file names")
    parser.add_argument("--data", help="the game data; by default it is searched for")
    options = parser.parse_args()
    paths = [path for path in sorted(options.in_dir.rglob("*.npz")) if path.match(options.only)]
    if not paths:
        parser.error(f"there are no such recordings under {options.in_dir}")
    if options.in_dir.resolve() == options.out_dir.resolve():
        parser.error("OUT_DIR must differ from IN_DIR, or the recordings would be overwritten")
    try:
        data = find_data(options.data, levels=["demo1"])
    except Q2GymError as error:
        parser.exit(1, f"{error}\n")
    failures = 0
    for path in paths:
        name = path.relative_to(options.in_dir)
        try:
            with np.load(path, allow_pickle=False) as file:
                inputs = {key: file[key] for key in file if key == "meta" or key.startswith("in_")}
            outputs = replay(inputs, data)
        except Exception as error:
            print(f"cannot play {name}: {type(error).__name__}: {error}", file=sys.stderr)
            failures += 1
            continue
        with atomic_file(options.out_dir / name) as target:
            np.savez_compressed(target, allow_pickle=False, **outputs)
    print(f"played {len(paths) - failures} of {len(paths)} recordings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
