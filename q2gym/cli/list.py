"""`q2gym list`: the ids."""

import textwrap

import click
import gymnasium as gym

from ..assets import find_data
from ..envs.ids import BUILT_IN_IDS
from ..errors import DataNotFoundError


@click.command("list")
def list_ids() -> None:
    """List the environments, and say which can be played on this machine."""
    from ..runtime.levels import file_names

    click.echo("Built in:")
    for id, about in BUILT_IN_IDS.items():
        click.echo(f"  {id:28}{about}")
    click.echo(f"  {'Quake2-v0':28}Any level, given as level=.")
    click.echo("\nMulti-agent: q2gym.envs.deathmatch_v0 and q2gym.envs.coop_v0")
    try:
        present = set(find_data().levels())
    except DataNotFoundError:
        present = set()
    levels = {
        id: spec.kwargs["level"]
        for id, spec in gym.registry.items()
        if id.startswith("Quake2-") and id not in BUILT_IN_IDS and "level" in spec.kwargs
    }
    ready = [id for id, level in levels.items() if present.intersection(file_names(level))]
    _paragraph("id's levels, in your game data:", ready)
    others = [id for id in levels if id not in ready]
    _paragraph("id's levels, not in your game data (see `q2gym data`):", others)


def _paragraph(heading: str, ids: list[str]) -> None:
    if ids:
        lines = textwrap.wrap("  ".join(ids), 96, break_on_hyphens=False)
        click.echo("\n  ".join([f"\n{heading}", *lines]))
