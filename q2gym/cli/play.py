"""`q2gym play`: the game in a window, with keyboard and mouse."""

import re
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import click
import gymnasium as gym
import platformdirs

from ._arguments import default_id, settings_option, size_option
from ._policies import Policy, load_policy

CAMPAIGNS = {
    "Quake2-base1-v0": "Quake2-campaign-v0",
    "Quake2-outpost-v0": "Quake2-outpost_campaign-v0",
}
ARENA = "arena"


@click.command(context_settings={"show_default": True})
@click.argument("what", required=False)
@click.option("--bots", type=click.IntRange(0, 15), default=0, help="To fight in a deathmatch.")
@click.option("--against", multiple=True, metavar="POLICY", help="A checkpoint or module:function.")
@click.option("--seed", type=click.IntRange(0), help="Of the first episode.")
@click.option("--replay", type=click.Path(file_okay=False), help="A folder for replays.")
@click.option("--save", type=click.Path(dir_okay=False), help="The file for quick save and load.")
@click.option("--bindings", type=click.Path(exists=True, dir_okay=False), help="A file of keys.")
@click.option("--show-bindings", is_flag=True, help="Print the keys, in that file's form, and end.")
@size_option("--size", "960x540")
@click.option("--fullscreen", is_flag=True)
@click.option("--fps", type=int, help="By default the display's rate.")
@click.option("--sound/--no-sound", default=True)
@settings_option
def play(
    what: str | None,
    bots: int,
    against: tuple[str, ...],
    seed: int | None,
    replay: str | None,
    save: str | Path | None,
    bindings: str | Path | None,
    show_bindings: bool,
    settings: dict[str, Any],
    **window: Any,
) -> None:
    """Play WHAT: an id, a level's name, or a .bsp or .map file. By default it is the campaign.

    W, A, S and D move, the mouse looks and fires, Esc pauses and F10 quits.
    """
    from ..media.window import require_display
    from ..wrappers.bindings import read_bindings
    from ..wrappers.keyboard import KeyboardPlay
    from ._opponents import RawPolicy

    usual = platformdirs.user_config_path("q2gym") / "bindings.cfg"
    bindings = bindings or (usual if usual.exists() else None)
    keys = read_bindings(bindings)
    if show_bindings:
        click.echo(keys)
        return
    opponents = list(map(load_policy, against))
    require_display()
    with ExitStack() as stack:
        env, name = _make(what, bots, opponents, settings)
        stack.enter_context(closing(env))
        if replay:
            from ..wrappers.replays import ReplayRecorder

            env = stack.enter_context(closing(ReplayRecorder(env, replay)))
        save = save or platformdirs.user_data_path("q2gym") / "saves" / f"{name}.q2save"
        player: Any = KeyboardPlay(env, bindings=bindings, save=save, **window)
        policies = {
            f"player_{seat}": RawPolicy(policy, settings)
            for seat, policy in enumerate(opponents, start=1)
        }
        returns = player.play(seed, policies=policies) if policies else player.play(seed)
    click.echo(f"Returns: {', '.join(f'{each:.2f}' for each in returns)}")


def _make(
    what: str | None, bots: int, policies: list[Policy], settings: dict[str, Any]
) -> tuple[Any, str]:
    """With a name for its saved game."""
    from ..envs import deathmatch_v0
    from ._opponents import HABITS, shared_senses

    is_match = bool(bots or policies)
    what = what or (ARENA if is_match else CAMPAIGNS[default_id()])
    id = next((each for each in (what, f"Quake2-{what}-v0") if each in gym.registry), None)
    if not id and re.fullmatch(r"Quake2-\w+(-v\d+)?", what):
        gym.spec(what)  # which names the nearest id
    own = gym.spec(id).kwargs if id else {"level": what}
    name = (id or Path(what).stem) + (f"-against-{bots + len(policies)}" if is_match else "")
    if is_match and "task" in own:
        raise click.UsageError(f"{id} is a task, which has no place for opponents: name a level")
    if policies:
        match = {"level": own.get("level", "base1"), "players": 1 + len(policies), "bots": bots}
        match |= shared_senses(policies, ignored=[*HABITS, *settings]) | settings
        return deathmatch_v0.parallel_env(**match | {"actions": "raw", "frame_skip": 1}), name
    options: dict[str, Any] = {"actions": "raw", "observation": "status"} | ({} if id else own)
    if bots:
        options |= {"mode": "deathmatch", "bots": bots}
    elif "task" not in own and not own.get("bots"):
        options["max_episode_steps"] = -1
    return gym.make(id or "Quake2-v0", **options | settings), name
