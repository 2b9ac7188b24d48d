"""Recordings of whole games."""

from contextlib import suppress

import numpy as np

from q2gym.assets import GameData
from q2gym.game.players.console import run_console
from q2gym.game.players.entering import disconnect, enter
from q2gym.game.state import Mode, Settings, World
from q2gym.game.stepping import Input, close_step, play_step
from q2gym.jit import allocate_worlds, array_of, dtype_of, prepare
from q2gym.runtime.levels import LoadedLevel
from q2gym.runtime.profiles import profile
from q2gym.runtime.session import Session

from .maps import Arrays, Meta, level_for
from .recorder import Recorder


def replay_game(meta: Meta, inputs: Arrays, data: GameData) -> Arrays:
    def find_level(name: str) -> LoadedLevel:
        level = level_for(data, name, meta)
        text = meta["entities"] if name == meta["map"] else meta["next_entities"]
        return level if text is None else level.with_entities("the recording", text)

    world = allocate_worlds(World, 1)[0]
    session, recorder = Session(world), Recorder(world, len(meta["players"]))
    commands = np.zeros(len(meta["players"]), dtype_of(Input))
    step = prepare(play_step, world, array_of(commands))
    for frame, pin in enumerate(inputs["in_rand"].tolist()):
        world.pinned_roll = pin + 1
        if frame == 0:
            session.begin(find_level(meta["map"]), meta["spawnpoint"], _settings(meta["cvars"]))
            for number, player in enumerate(meta["players"]):
                if not player.get("late"):
                    _join(session, meta, number)
            close_step(world)
        elif world.left and (destination := session.destination()):
            session.travel(destination, find_level(destination.level))
        else:
            for index in np.flatnonzero(inputs["in_console_frame"] == frame):
                number, text = inputs["in_console_player"][index], inputs["in_console_text"][index]
                _type(session, meta, int(number), str(text))
            commands.view(np.int16)[:] = inputs["in_usercmd"][frame].swapaxes(0, 1).ravel()
            step()
        recorder.record()
    return recorder.arrays()


def _settings(cvars: Meta) -> Settings:
    mode = Mode.DEATHMATCH if cvars["deathmatch"] else Mode.COOP if cvars["coop"] else Mode.SINGLE
    asked = int(cvars["maxclients"])
    slots = {  # as the original corrects it
        Mode.SINGLE: 1,
        Mode.COOP: asked if 2 <= asked <= 4 else 4,
        Mode.DEATHMATCH: asked if asked > 1 else 8,
    }
    return Settings(
        mode=mode,
        skill=min(max(int(cvars["skill"]), 0), 3),
        player_count=slots[mode],
        flags=int(cvars["dmflags"]),
        frag_limit=cvars["fraglimit"],
        time_limit=cvars["timelimit"],
        air_control=cvars["sv_airaccelerate"] != 0,
        cheats=cvars["cheats"] != 0,
    )


def _join(session: Session, meta: Meta, number: int) -> None:
    player = meta["players"][number]
    chosen = profile(player["name"], player["skin"], player["gender"], player["hand"])
    enter(session.connect(number, chosen))


def _type(session: Session, meta: Meta, number: int, text: str) -> None:
    player = session.world.entities[number + 1]
    if text == "connect":
        _join(session, meta, number)
    elif text == "disconnect":
        disconnect(player)
    else:
        with suppress(ValueError):  # where the original only prints a complaint
            run_console(player, text)
