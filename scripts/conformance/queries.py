"""Recordings of collision queries and of bare player movement."""

from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

import numpy as np

from q2gym.assets import GameData
from q2gym.engine import visibility
from q2gym.engine.collision import queries
from q2gym.engine.collision.tree import leaf_at
from q2gym.engine.contents import Mask
from q2gym.engine.geometry import Box, Vec3
from q2gym.engine.level import WORLD_MODEL, Level
from q2gym.engine.movement.commands import run_command
from q2gym.engine.movement.state import Command, Int3, Mode
from q2gym.game.state import World
from q2gym.jit import allocate_worlds

from .maps import Arrays, Meta, level_for

Row = dict[str, Any]
ENTITY_BOX = -1  # in place of a model's number


def replay_queries(meta: Meta, inputs: Arrays, data: GameData) -> Arrays:
    level = level_for(data, meta["map"], meta).geometry
    answers = {"trace": _trace, "contents": _contents, "leaf": _leaf, "visibility": _visibility}
    return _columns([answers[meta["kind"]](level, row) for row in _rows(inputs)])


def replay_movement(meta: Meta, inputs: Arrays, data: GameData) -> Arrays:
    world, start = allocate_worlds(World, 1)[0], meta["start"]
    world.space.level = level_for(data, meta["map"], meta).geometry
    move = world.players[0].move
    move.mode, move.flags, move.timer = Mode(start["type"]), start["flags"], start["time"]
    move.grid_origin, move.grid_velocity = Int3(*start["origin"]), Int3(*start["velocity"])
    move.angle_offsets = Int3(*start["delta_angles"])
    move.gravity, move.air_control = meta["gravity"], meta["sv_airaccelerate"] != 0
    move.mask = Mask.DEAD_PLAYER if move.mode in (Mode.DEAD, Mode.GIB) else Mask.PLAYER
    rows = []
    for milliseconds, _, pitch, yaw, roll, forward, side, up, _ in inputs["in_usercmd"].tolist():
        run_command(
            world.space, move, Command(milliseconds, Int3(pitch, yaw, roll), forward, side, up)
        )
        rows.append(
            {
                "origin": astuple(move.grid_origin),
                "velocity": astuple(move.grid_velocity),
                "flags": int(move.flags),
                "time": move.timer,
                "view_angles": astuple(move.view_angles),
                "view_height": move.view_height,
                "waterlevel": move.water_level,
                "watertype": move.water_contents,
                "on_ground": move.has_ground,
            }
        )
    return _columns(rows)


def _trace(level: Level, query: Row) -> Row:
    sweep = query["start"], query["end"], Box(query["mins"], query["maxs"]), query["mask"]
    if query["model"] == WORLD_MODEL:
        trace = queries.trace_world(level, *sweep)
    elif query["model"] == ENTITY_BOX:
        target = Box(query["box_mins"], query["box_maxs"])
        trace = queries.trace_box(target, query["model_origin"], *sweep)
    else:
        trace = queries.trace_model(level, _placed_model(query), *sweep)
    return {
        "fraction": trace.fraction,
        "endpos": astuple(trace.end),
        "normal": astuple(trace.normal),
        "startsolid": trace.starts_solid,
        "allsolid": trace.all_solid,
        "contents": trace.contents,
        "surface_flags": trace.surface,
    }


def _contents(level: Level, query: Row) -> Row:
    return {"contents": queries.model_contents(level, _placed_model(query), query["point"])}


def _leaf(level: Level, query: Row) -> Row:
    leaf = leaf_at(level, WORLD_MODEL, query["point"])
    return {"cluster": leaf.cluster, "area": leaf.area}


def _visibility(level: Level, query: Row) -> Row:
    portals = visibility.Portals()
    portals.is_open.numpy()[:32] = query["open_portals"] >> np.arange(32) & 1
    visibility.update_regions(level, portals)
    points = query["from"], query["to"]
    areas = [leaf_at(level, WORLD_MODEL, point).area for point in points]
    return {
        "in_pvs": visibility.may_see(level, portals, *points),
        "in_phs": visibility.may_hear(level, portals, *points),
        "areas_connected": visibility.areas_connected(portals, *areas),
    }


def _placed_model(query: Row) -> queries.PlacedModel:
    return queries.PlacedModel(query["model"], query["model_origin"], query["model_angles"])


def _rows(inputs: Arrays) -> Iterator[Row]:
    """Each row's inputs without their prefix. Float columns are vectors."""
    columns = {
        name.removeprefix("in_"): (
            [Vec3(*row) for row in array.tolist()] if array.dtype.kind == "f" else array.tolist()
        )
        for name, array in inputs.items()
        if name.startswith("in_")
    }
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _columns(rows: list[Row]) -> Arrays:
    return {f"out_{name}": np.array([row[name] for row in rows]) for name in rows[0]}
