"""Policies that users name on the command line."""

import os
import sys
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

import click

from .. import learning

Policy = Callable[[Any], Any]  # from one agent's observation to its action


def load_policy(name: str) -> Policy:
    """From a checkpoint's path, or `module:function`. The module may lie in the current folder."""
    if os.path.isfile(name):
        checkpoint = learning.Checkpoint.load(name)
        return learning.AgentPolicy(checkpoint.agent, id=checkpoint.id, options=checkpoint.options)
    if ":" not in name or name.endswith(".safetensors"):
        raise click.UsageError(
            f"{name!r} is not a policy: name a checkpoint that exists, or a module:function"
        )
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        policy: Policy = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise click.UsageError(f"the policy {name!r} cannot be imported: {error}") from None
    if not callable(policy):
        raise click.UsageError(f"the policy {name!r} is not a function")
    return policy


def trained_on(policy: object, id: str | None) -> tuple[str | None, dict[str, Any]]:
    """The id and the options to play with. In another id, a checkpoint keeps only its senses."""
    own, options = getattr(policy, "id", None), getattr(policy, "options", {})
    return (own, options) if id in (None, own) else (id, senses_of(policy))


def senses_of(policy: object) -> dict[str, Any]:
    """The options that decide what a checkpoint observes, and what its actions mean."""
    from ..runtime.senses import LENS_OPTIONS, OWN_OPTIONS, STEP_OPTIONS

    names = {"observation", "actions", *STEP_OPTIONS, *LENS_OPTIONS, *OWN_OPTIONS}
    return {name: value for name, value in getattr(policy, "options", {}).items() if name in names}
