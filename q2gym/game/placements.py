"""Turns a map's entity text into the table that a level is started from."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import checks
from ..errors import FormatError
from ..formats.binary import Table
from ..formats.entity_text import Block, decimal_of, integer_of, string_of, vector_of
from ..jit import dtype_of, id_of
from .classes import CLASSES
from .state import Keys
from .state.keys import SPELLING_LENGTH

NAMES = {"target", "targetname", "pathtarget", "deathtarget", "killtarget", "combattarget"}
TEXTS = {"classname", "model", "message", "team", "map", "noise", "item", "sky", "nextmap"}
INTEGERS = {"style", "count", "health", "sounds", "dmg", "mass", "lip", "distance", "height"}
DECIMALS = {"speed", "accel", "decel", "wait", "delay", "random", "volume", "attenuation"}
DECIMALS |= {"gravity", "pausetime", "skyrotate", "minyaw", "maxyaw", "minpitch", "maxpitch"}
VECTORS = {"origin", "angles", "skyaxis"}
KEYS = NAMES | TEXTS | INTEGERS | DECIMALS | VECTORS | {"angle", "spawnflags"}
MAX_NUMBER = 1_000_000  # that a program may give a key
EMPTY = "\0"  # stands for a key that is given as "", which is not the same as an absent one


def placements(source: str, blocks: Sequence[Block], model_count: int) -> Table:
    """A row of `Keys` for each block. `source` names the text in errors."""
    if not blocks or blocks[0].get("classname") != "worldspawn":
        raise FormatError(f"{source}: the first entity must be a worldspawn")
    blocks = [block for block in blocks if block]
    table = np.zeros(len(blocks), dtype_of(Keys))
    for row, block in zip(table, blocks, strict=True):
        for name, value in fields_of(block).items():
            row[name] = value
        if not 0 <= row["brush_model"] < model_count:
            what = block.get("classname", "an entity")
            raise FormatError(
                f"{source}: {what} has the model {block['model']}, which the map lacks"
            )
    return table


def placement(keys: Mapping[str, object], model_count: int) -> Table:
    """One row of `Keys`, from Python's values. Unlike a map, a program is told of a wrong key."""
    if unknown := keys.keys() - KEYS:
        raise ValueError(f"unknown key {min(unknown)!r}: use one of {', '.join(sorted(KEYS))}")
    block = {key: _as_text(key, value) for key, value in keys.items()}
    fields, table = fields_of(block), np.zeros(1, dtype_of(Keys))
    brush_model, classname = fields.get("brush_model", 0), block["classname"]
    if not CLASSES[classname].needs_brush <= brush_model < model_count:
        models = f'from "*1" to "*{model_count - 1}"' if model_count > 1 else "but it has none"
        raise ValueError(f"the {classname} needs one of the map's brush models, {models}")
    row = table[0]
    for name, value in fields.items():
        row[name] = value
    return table


def unknown_classes(blocks: Sequence[Block]) -> list[str]:
    return sorted({block.get("classname", "") for block in blocks} - CLASSES.keys() - {""})


def fields_of(block: Block) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in _mended(block).items():
        if key in NAMES or key in TEXTS:
            text = string_of(value.lower() if key in NAMES else value)
            fields[key] = id_of(text or EMPTY)
        elif key in INTEGERS:
            fields[key] = integer_of(value)
        elif key in DECIMALS:
            fields[key] = decimal_of(value)
        elif key in VECTORS:
            fields[key] = vector_of(value)
        elif key == "angle":
            fields["angles"] = 0, decimal_of(value), 0
    if brush := re.match(r"\*(\d+)", block.get("model", "")):
        fields["brush_model"] = integer_of(brush[1])
    if "message" in block:
        spelling = block["message"].encode("latin-1", "replace")[:SPELLING_LENGTH]
        fields["spelling"] = list(spelling.ljust(SPELLING_LENGTH, b"\0"))
    fields["spawnflags"] = integer_of(block.get("spawnflags", "")) & 0xFFFFFFFF
    return fields | {"starts_unit": "*" in block.get("map", ""), "has_gravity": "gravity" in block}


def _as_text(key: str, value: object) -> str:
    if key in NAMES or key in TEXTS:
        return checks.text(key, value)
    if key in VECTORS:
        return " ".join(map(str, checks.vector(key, value, MAX_NUMBER)))
    if key in INTEGERS or key == "spawnflags":
        return str(checks.whole(key, value, -MAX_NUMBER, MAX_NUMBER))
    return str(checks.number(key, value, -MAX_NUMBER, MAX_NUMBER))


def _mended(block: Block) -> Block:
    """What the original does to texts during set-up, which rules cannot."""
    if block.get("classname") == "target_speaker" and ".wav" not in block.get("noise", ".wav"):
        return block | {"noise": block["noise"] + ".wav"}
    return block
