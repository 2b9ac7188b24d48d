"""Arguments that several commands share."""

import ast
import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from ..assets import find_data
from ..errors import DataNotFoundError

Function = TypeVar("Function", bound=Callable[..., Any])


def _resolution(context: click.Context, option: click.Parameter, value: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)[x×](\d+)", value.lower())):
        raise click.BadParameter(f"{value!r} is not a size such as 160x120")
    return int(match[1]), int(match[2])


def _settings(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> dict[str, Any]:
    """A value is a Python literal, or else plain text."""
    settings = {}
    for name, equals, text in (value.partition("=") for value in values):
        if not equals:
            raise click.BadParameter(f"{name!r} is not of the form name=value")
        try:
            settings[name] = ast.literal_eval(text)
        except (ValueError, SyntaxError):
            settings[name] = text
    return settings


def size_option(name: str, default: str, help: str | None = None) -> Callable[[Function], Function]:
    return click.option(
        name, metavar="WIDTHxHEIGHT", callback=_resolution, default=default, help=help
    )


settings_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="An argument of the environment, such as skill=2. Repeat it for several.",
)


def default_id() -> str:
    try:
        find_data()
    except DataNotFoundError:
        return "Quake2-outpost-v0"
    return "Quake2-base1-v0"
