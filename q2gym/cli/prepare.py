"""`q2gym prepare`: fill the cache ahead of time, so that it can be shared read-only."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click
import gymnasium as gym

from ..envs.ids import BUILT_IN_IDS
from ..envs.single import Quake2Env
from ..errors import DataNotFoundError
from ..jit import link
from ..jit.linker import unlinked_rules
from ..jit.machine import own_families, processor
from ..jit.rules import DEFINED
from ..runtime.albums import OVERLAYS
from ..runtime.levels import LoadedLevel
from ..runtime.session import parse_destination
from ..runtime.setups import Setup
from ..storage import atomic_file, cache_folder
from ._arguments import settings_option

PACKAGES_WITH_RULES = "mapping", "engine", "game", "bots", "render", "sound", "scene", "runtime"
EVERY_SENSE = "rgb", "labels", "audio", "automap", "entities", "rays", "messages", "status"


@click.command()
@click.argument("ids", nargs=-1)
@settings_option
@click.option(
    "--cpu",
    "families",
    multiple=True,
    metavar="FAMILY",
    help="Compile for other machines too: x86-64-v3, x86-64-v2 or generic. Repeat it for several. "
    "[default: the best that runs here]",
)
def prepare(ids: tuple[str, ...], settings: dict[str, Any], families: tuple[str, ...]) -> None:
    """Build the code, levels, art and graphs of the environments IDS. By default, all built-in."""
    if unknown := set(families) - set(own_families()):
        raise click.UsageError(f"--cpu must be one of {', '.join(own_families())}: {min(unknown)}")
    for id in ids:  # a wrong one fails now, not after the compile
        gym.spec(id)
    _check_writable()
    _compile_everything()
    for id in ids or BUILT_IN_IDS:
        click.echo(f"Preparing {id}")
        _prepare(id, settings)
    for family in sorted(set(families or own_families()[:1]) - {processor().name}):
        click.echo(f"The same for any {family} processor")
        options = [f"--set={name}={value!r}" for name, value in settings.items()]
        command = [sys.executable, "-m", "q2gym", "prepare", *ids, *options, "--cpu", family]
        environment = os.environ | {"Q2GYM_CPU": family}
        if status := subprocess.call(command, env=environment, stdout=subprocess.DEVNULL):
            sys.exit(status)
    click.echo(f"{cache_folder()} is ready. Point Q2GYM_CACHE at it; it may be read-only.")


def _compile_everything() -> None:
    root = Path(__file__).parent.parent
    for path in sorted(
        path for name in PACKAGES_WITH_RULES for path in (root / name).rglob("*.py")
    ):
        parts = path.relative_to(root.parent).with_suffix("").parts
        import_module(".".join(parts).removesuffix(".__init__"))
    link(*(rule for module in list(DEFINED) for rule in unlinked_rules(module)))


def _check_writable() -> None:
    probe = cache_folder() / "code" / "probe"
    try:
        with atomic_file(probe) as file:
            file.write(b"probe")
        probe.unlink(missing_ok=True)
    except OSError as error:
        raise click.ClickException(
            f"{cache_folder()} cannot be written ({error.strerror}): set Q2GYM_CACHE to a folder "
            "that can"
        ) from None


def _prepare(id: str, settings: dict[str, Any]) -> None:
    options: dict[str, Any] = {"observation": EVERY_SENSE} | settings
    with gym.make(id, **options) as made:
        if not isinstance(env := made.unwrapped, Quake2Env):
            raise click.UsageError(f"{id} is not one of the ids of `q2gym list`")
        env.reset(seed=0)
        env.step(env.expert_action())
        env.game.render(overlays=OVERLAYS)  # large pictures need finer textures
        env.game.trace((0, 0, 0), (0, 0, 0))  # an inline rule, compiled when Python first calls it
        setup, senses = env.game._setup, env._episodes.senses
        for level in _reachable(setup) if env._episodes.options.campaign else [setup.level]:
            senses.scenery(setup.data, level)
            setup.graph(level)


def _reachable(setup: Setup) -> Iterator[LoadedLevel]:
    levels = [setup.level]
    for level in levels:
        yield level
        for block in level.blocks:
            if to := parse_destination(block.get("map", ""), setup.settings.mode):
                with suppress(DataNotFoundError):  # the campaign ends there
                    found = setup.find_level(to.level)
                    if all(found.name != each.name for each in levels):
                        levels.append(found)
