"""Writes down a world, frame by frame, in the form of a recording's outputs."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from q2gym.formats.binary import Table
from q2gym.game.state import Effect, EventKind, Flag, ItemId, Look, Signal, World
from q2gym.jit import offset_of, registry, text_of
from q2gym.runtime.log import message_of, readable, step_events

from .maps import Arrays

RECORDED_ITEMS = ItemId.HEALTH + 1
ARMORS = [ItemId.JACKET_ARMOR, ItemId.COMBAT_ARMOR, ItemId.BODY_ARMOR]
POWERS = "quad_until", "invulnerable_until", "rebreather_until", "suit_until"
MAKRON_MODEL = "models/monsters/boss3/rider/tris.md2"
CLASS_NAMES = {"bfg blast": "bfg_blast", "DelayedUse": "delayed_use"}
EFFECT_NAMES = {
    Effect.RAIL_TRAIL: "railtrail",
    Effect.EXPLOSION_1: "explosion1",
    Effect.EXPLOSION_2: "explosion2",
    Effect.BUBBLE_TRAIL: "bubbletrail",
    Effect.PARASITE_TONGUE: "parasite_attack",
    Effect.MEDIC_CABLE: "medic_cable_attack",
    Effect.BFG_BIG_EXPLOSION: "bfg_bigexplosion",
    Effect.BOSS_TELEPORT: "bosstport",
}


class Recorder:
    def __init__(self, world: World, player_count: int) -> None:
        self.world, self.player_count = world, player_count
        self.frames: dict[str, list[Any]] = defaultdict(list)
        self.events: list[tuple[int, int, int, int]] = []
        self.names: dict[str, int] = {}
        self.class_numbers: dict[tuple[Any, ...], int] = {}

    def record(self) -> None:
        world = self.world
        entities = world.entities.numpy()[: world.slot_count]
        self._record_events(len(self.frames["level"]), entities)
        tallies = world.monsters, world.secrets, world.goals
        counts = [number for tally in tallies for number in (tally.found, tally.total)]
        self.frames["level"].append([*counts, world.ended_at != 0])
        self.frames["next_map"].append(self._number(world.destination) if world.ended_at else -1)
        players = world.players.numpy()[: self.player_count]
        bodies = entities[1 : self.player_count + 1]
        for name, column in _player_columns(bodies, players, world.frame).items():
            self.frames[f"player_{name}"].append((column.T * bodies["in_use"]).T)
        for name, column in self._entity_columns(entities).items():
            self.frames[f"ent_{name}"].append(column.copy())

    def arrays(self) -> Arrays:
        slots = max(map(len, self.frames["ent_class"]))
        arrays = {}
        for name, rows in self.frames.items():
            if name.startswith("ent_"):
                fill = -1 if name in ("ent_class", "ent_enemy") else 0
                table = np.full((len(rows), slots, *rows[0].shape[1:]), fill, rows[0].dtype)
                for target, row in zip(table, rows, strict=True):
                    target[: len(row)] = row
            arrays[f"out_{name}"] = table if name.startswith("ent_") else np.array(rows)
        events = np.array(self.events, np.int32).reshape(-1, 4)
        return {**arrays, "out_event": events, "out_names": np.array(list(self.names))}

    def _number(self, name: str) -> int:
        return self.names.setdefault(name, len(self.names))

    def _entity_columns(self, entities: Table) -> Arrays:
        traits = zip(
            entities["classname"].tolist(),
            entities["model"].tolist(),
            (entities["look"] & Look.GIB != 0).tolist(),
            (entities["species"] != 0).tolist(),
            strict=True,
        )
        classes = np.array([self._class_number(each) for each in traits])
        enemies = (entities["enemy"] - offset_of(World, "entities")) // entities.dtype.itemsize
        return {
            "class": np.where(entities["in_use"], classes, -1),
            "origin": _vectors(entities["origin"]),
            "angles": _vectors(entities["angles"]),
            "velocity": _vectors(entities["velocity"]),
            "frame": entities["frame"],
            "health": entities["health"],
            "solid": entities["solid"],
            "deadflag": entities["dead"] * np.int8(2),
            "visible": (entities["model"] != 0) & ~entities["hidden"],
            "enemy": np.maximum(enemies, -1),
        }

    def _class_number(self, traits: tuple[Any, ...]) -> int:
        if traits not in self.class_numbers:
            classname, model, is_gib, has_species = traits
            name = _class_name(text_of(classname), text_of(model), is_gib, has_species)
            self.class_numbers[traits] = self._number(name)
        return self.class_numbers[traits]

    def _record_events(self, frame: int, entities: Table) -> None:
        for event in step_events(self.world):
            if (name := _event_name(event)) is not None:
                self.events.append((frame, event["kind"], self._number(name), event["slot"]))
        holds_signal = (entities["signal_step"] == self.world.step) & (entities["signal"] != 0)
        for slot in np.flatnonzero(holds_signal & entities["in_use"]).tolist():
            name = Signal(entities["signal"][slot]).name.lower()
            self.events.append((frame, EventKind.SIGNAL, self._number(name), slot))


def _player_columns(bodies: Table, players: Table, frame: int) -> Arrays:
    move, carried, status = players["move"], players["carried"], players["status"]
    inventory, armors = carried["inventory"], carried["inventory"][:, ARMORS]
    weapons = [registry.find(each).index if each else 0 for each in carried["weapon"].tolist()]
    motion = (
        move["mode"],
        move["flags"],
        move["timer"],
        bodies["water_level"],
        bodies["ground"] != 0,
    )
    powers = [np.maximum(players[name] - frame, 0) for name in POWERS]
    has_power_armor = bodies["flags"] & Flag.POWER_ARMOR != 0
    return {
        "origin": _vectors(bodies["origin"]),
        "velocity": _vectors(bodies["velocity"]),
        "view_angles": _vectors(players["view_angles"]),
        "kick_angles": _vectors(players["kick_angles"]),
        "gun_angles": _vectors(players["gun_angles"]),
        "view_offset": _vectors(players["eye_offset"]),
        "blend": np.column_stack([_vectors(players["blend"]), players["blend_alpha"]]),
        "move": np.column_stack(motion),
        "gun_frame": players["gun_frame"],
        "health": bodies["health"],
        "frags": players["score"],
        "armor": armors[np.arange(len(armors)), (armors > 0).argmax(1)].clip(0),
        "weapon": np.array(weapons),
        "inventory": inventory[:, :RECORDED_ITEMS],
        "powerups": np.column_stack([*powers, players["silencer_shots"], has_power_armor]),
        "hud": np.column_stack([status[name] for name in ("ammo", "armor", "timer", "selected")]),
    }


def _vectors(column: Table) -> NDArray[np.float32]:
    return np.ascontiguousarray(column).view(np.float32).reshape(-1, 3)


def _class_name(classname: str, model: str, is_gib: bool, has_species: bool) -> str:
    """The recordings give some entities clearer names than their class."""
    if is_gib and classname != "player" and not classname.startswith("misc_gib_"):
        return "gib"
    if classname == "bodyque":
        return "player_corpse" if model else "body_slot"
    if classname == "noclass" and model == MAKRON_MODEL:
        return "monster_makron" if has_species else "makron_torso"
    return "unnamed" if classname == "noclass" else CLASS_NAMES.get(classname, classname)


def _event_name(event: Table) -> str | None:
    code = int(event["code"])
    match event["kind"]:
        case EventKind.SOUND | EventKind.LEVEL_CHANGE:
            return readable(int(event["text"]))
        case EventKind.EFFECT:
            return EFFECT_NAMES.get(Effect(code), Effect(code).name.lower())
        case EventKind.PLAYER_FLASH | EventKind.MONSTER_FLASH:
            return str(code)
        case EventKind.OBITUARY | EventKind.PRINT | EventKind.CENTRE_PRINT:
            return message_of(event)
        case EventKind.LIGHT_STYLE:
            return f"{event['number']}={chr(code)}"
    return None
