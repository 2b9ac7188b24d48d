"""The `q2gym` command."""

from typing import Any

import click
import gymnasium as gym

from .. import __version__
from ..errors import Q2GymError
from .bench import bench
from .collect import collect
from .compile import compile_command
from .data import data
from .demo import demo
from .listing import list_ids
from .match import match

__all__ = ["main"]


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """A fault in the user's files or arguments needs its message, not a traceback."""
        try:
            return super().invoke(ctx)
        except (Q2GymError, ValueError, OSError, gym.error.Error) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Group, commands=[bench, collect, compile_command, data, demo, list_ids, match])
@click.version_option(__version__)
def main() -> None:
    """Quake II as a reinforcement-learning environment."""
