"""Policies that users name on the command line."""

import os
import sys
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

import click

Policy = Callable[[Any], Any]  # from one agent's observation to its action


def load_policy(name: str) -> Policy:
    """From `module:function`. The module may lie in the current folder."""
    if ":" not in name:
        raise click.UsageError(f"{name!r} is not a policy: name one as module:function")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        policy: Policy = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise click.UsageError(f"the policy {name!r} cannot be imported: {error}") from None
    if not callable(policy):
        raise click.UsageError(f"the policy {name!r} is not a function")
    return policy
