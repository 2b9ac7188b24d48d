"""`q2gym bench`: how fast random play steps on this machine."""

import itertools
import time

import click
import gymnasium as gym

from ._arguments import default_id, size_option

WARM_UP_STEPS = 20
ACTION_POOL = 256


@click.command(context_settings={"show_default": True})
@click.argument("id", required=False)
@click.option("--worlds", default=32, help="Worlds in the batch.")
@click.option("--threads", type=int, help="[default: the usable cores]")
@size_option("--resolution", "160x120")
@click.option("--observation", multiple=True, default=["rgb"], help="Repeat it for several.")
@click.option("--seconds", type=click.FloatRange(0, 3600, min_open=True), default=5.0)
def bench(
    id: str | None,
    worlds: int,
    threads: int | None,
    resolution: tuple[int, int],
    observation: tuple[str, ...],
    seconds: float,
) -> None:
    """Measure random play in the environment ID, resets included.

    By default that is base1 if there is game data, and else outpost.
    """
    id = id or default_id()
    envs = gym.make_vec(id, worlds, threads=threads, resolution=resolution, observation=observation)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = itertools.cycle([envs.action_space.sample() for _ in range(ACTION_POOL)])
    for _ in range(WARM_UP_STEPS):
        envs.step(next(actions))
    steps, start, cpu_start = 0, time.perf_counter(), time.process_time()
    while not steps or time.perf_counter() - start < seconds:
        steps += envs.step(next(actions))[-1]["events"]["step"].sum()
    wall, cpu = time.perf_counter() - start, max(time.process_time() - cpu_start, 1e-9)
    envs.close()
    click.echo(
        f"{id}: {worlds} worlds, {' and '.join(observation)}, {'×'.join(map(str, resolution))}"
    )
    click.echo(f"{steps / wall:10,.0f} steps a second, or {steps / wall / 10:,.0f} times real time")
    click.echo(f"{steps / cpu:10,.0f} steps a CPU second")
