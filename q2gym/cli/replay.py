"""`q2gym replay`: verify replays, watch one, or film it."""

import os
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from ..errors import Q2GymError
from ._arguments import size_option
from .record import CAMERAS


@click.command(context_settings={"show_default": True})
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--show", is_flag=True, help="Watch it in a window.")
@click.option("--video", type=click.Path(dir_okay=False, path_type=Path), help="An .mp4 or a .gif.")
@size_option("--size", "640x360", help="Of the window or the video.")
@click.option("--fps", type=int, default=30, help="Of the video.")
@click.option(
    "--camera",
    "cameras",
    multiple=True,
    default=CAMERAS[:1],
    metavar="NAME|X,Y,Z,PITCH,YAW",
    help=f"Of the video: {', '.join(CAMERAS)} or a fixed place. Repeat it to split the screen.",
)
@click.option("--player", type=click.IntRange(0), help="The slot that the video follows.")
@click.option("--inset", is_flag=True, help="Film the observation, the action and the reward too.")
@click.option("--data", type=click.Path(exists=True), help="Where id's levels are.")
@click.option(
    "--import",
    "modules",
    multiple=True,
    metavar="MODULE",
    help="A module of yours that registers the replay's task or mod.",
)
def replay(
    paths: tuple[Path, ...],
    show: bool,
    video: Path | None,
    size: tuple[int, int],
    cameras: tuple[str, ...],
    data: str | None,
    modules: tuple[str, ...],
    player: int | None,
    **looks: Any,
) -> None:
    """Check that the replays in PATHS, which are files or folders, still take the same course."""
    from ..envs.watchers import episodes_of
    from ..media.window import require_display
    from ..wrappers import VideoRecorder
    from ..wrappers.replays import Replay

    for module in modules:
        _import(module)
    files = [file for path in paths for file in _replays_in(path)]
    if not (show or video):
        _verify(files, data)
        return
    if len(files) > 1:
        raise click.UsageError(f"--show and --video take one replay, not {len(files)}")
    if show:
        require_display()
    recorded = Replay(files[0], data=data)
    window = {"render_mode": "human", "resolution": size} if show else {}
    with closing(recorded.make_env(**window)) as env:
        if video:
            camera = [_camera(each) for each in cameras]
            env = VideoRecorder(env, video, size=size, camera=camera, players=player, **looks)
        results = recorded.play(env)
        for _ in tqdm(results, total=len(recorded) + 1, unit="step", leave=False, disable=None):
            if any(getattr(each, "is_over", False) for each in episodes_of(env).watchers):
                break  # the window has been closed
    if video:
        click.echo(f"Wrote {video}.")


def _replays_in(path: Path) -> list[Path]:
    files = sorted(path.glob("*.q2replay")) if path.is_dir() else [path]
    if not files:
        raise click.UsageError(f"there is no .q2replay file in {path}")
    return files


def _verify(files: list[Path], data: str | None) -> None:
    """A failure does not stop the rest."""
    from ..wrappers.replays import Replay

    failures = 0
    for file in files:
        try:
            recorded = Replay(file, data=data)
            recorded.verify()
        except Q2GymError as error:
            failures += 1
            click.echo(str(error), err=True)
        else:
            returns = ", ".join(f"{each:.2f}" for each in recorded.rewards.sum(axis=0).flat)
            click.echo(f"{file}: {len(recorded):,} steps verified, with a return of {returns}.")
    if failures:
        raise click.ClickException(f"{failures} of {len(files)} replays failed")


def _camera(text: str) -> Any:
    from ..runtime.viewing import Camera

    if text in CAMERAS:
        return text
    try:
        x, y, z, pitch, yaw = map(float, text.split(","))
    except ValueError:
        forms = f"{', '.join(CAMERAS)} or X,Y,Z,PITCH,YAW"
        raise click.UsageError(f"--camera must be {forms}, not {text!r}") from None
    return Camera((x, y, z), (pitch, yaw, 0))


def _import(module: str) -> None:
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        import_module(module)
    except ImportError as error:
        raise click.UsageError(f"{module} cannot be imported: {error}") from None
