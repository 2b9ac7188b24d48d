"""The `q2gym` command."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click
import gymnasium as gym

from .. import __version__
from ..errors import Q2GymError

__all__ = ["main"]


class _Group(click.Group):
    """Each module here whose name has no underscore in front is the command of that name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in iter_modules(__path__) if module.name[0] != "_"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = vars(import_module(f".{cmd_name}", __name__))
        commands = (each for each in module.values() if isinstance(each, click.Command))
        return next(each for each in commands if each.name == cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        """A fault in the user's files or arguments needs its message, not a traceback."""
        try:
            return super().invoke(ctx)
        except (Q2GymError, ValueError, OSError, gym.error.Error) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Group)
@click.version_option(__version__)
def main() -> None:
    """Quake II as a reinforcement-learning environment."""
