"""`q2gym eval`: a policy's score under the evaluation protocol."""

import json
from pathlib import Path
from typing import Any

import click

from ..learning.evaluation import BASELINES, EPISODES, evaluate
from ..storage import atomic_file
from ._arguments import settings_option
from ._policies import load_policy, trained_on


@click.command("eval", context_settings={"show_default": True})
@click.argument("policy")
@click.argument("id", required=False)
@click.option("--episodes", default=EPISODES, help="The protocol has the default.")
@click.option("--json", "path", type=click.Path(dir_okay=False, path_type=Path), help="For all.")
@settings_option
def eval_command(
    policy: str, id: str | None, episodes: int, path: Path | None, settings: dict[str, Any]
) -> None:
    """Score a POLICY on fixed seeds of the environment ID.

    POLICY is random, expert, module:function or a checkpoint, which names its own environment.
    """
    player = policy if policy in BASELINES else load_policy(policy)
    id, options = trained_on(player, id)
    if id is None:
        raise click.UsageError(f"name an environment: q2gym eval {policy} Quake2-outpost-v0")
    scores = evaluate(id, player, episodes=episodes, **options | settings)
    click.echo(scores)
    if path:
        with atomic_file(path) as file:
            file.write(json.dumps(scores.as_dict()).encode())
