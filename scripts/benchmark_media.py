"""Measure the window's frame rate, and the memory that a long video takes.

pip install ".[benchmark,play]"
xvfb-run python scripts/benchmark_media.py play
python scripts/benchmark_media.py video
"""

from __future__ import annotations

import tempfile
import time
from pathlib import Path
from unittest import mock

import click
import gymnasium as gym
import imageio_ffmpeg
import numpy as np
import psutil
import pygame

import q2gym  # noqa: F401
from q2gym.wrappers import KeyboardPlay, VideoRecorder

MEBIBYTE = 2**20
WARM_UP_STEPS = 10


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--id", default="Quake2-Deathmatch-v0")
@click.option("--seconds", default=30)
def play(id: str, seconds: int) -> None:
    """At 960×540. The window predicts and draws as ever, while the expert plays."""
    env = KeyboardPlay(gym.make(id, actions="raw", observation="status"), fps=60)
    flip, flips = pygame.display.flip, []

    def timed_flip() -> None:
        flip()
        flips.append((time.perf_counter(), time.process_time()))

    with env, mock.patch("pygame.display.flip", timed_flip):
        env.reset(seed=0)
        for step in range(WARM_UP_STEPS + 10 * seconds):
            env.human_action()
            if any(env.step(env.get_wrapper_attr("expert_action")())[2:4]):
                env.reset()
            if step < WARM_UP_STEPS:
                flips.clear()
    gaps, work = 1000 * np.diff(flips, axis=0).T
    click.echo(
        f"{1000 / gaps.mean():.1f} frames a second; 99% came within {np.percentile(gaps, 99):.1f} "
        f"ms. CPU time for each: mean {work.mean():.1f} ms, longest {work.max():.1f} ms."
    )


@main.command()
@click.option("--minutes", default=10)
def video(minutes: int) -> None:
    """Of the expert in a deathmatch, with the recorder's defaults and the inset."""
    own = psutil.Process()
    inner = gym.make("Quake2-Deathmatch-v0", actions="raw", max_episode_steps=-1)
    with tempfile.TemporaryDirectory() as folder:
        with VideoRecorder(inner, path := Path(folder, "long.mp4"), inset=True) as env:
            env.reset(seed=0)
            began = sum(own.cpu_times()[:4])
            for minute in range(1, minutes + 1):
                for _ in range(600):
                    env.step(env.get_wrapper_attr("expert_action")())
                ours, its = (each.memory_info().rss / MEBIBYTE for each in (own, *own.children()))
                click.echo(f"minute {minute}: Python {ours:.1f} MiB, ffmpeg {its:.1f} MiB")
        work = sum(own.cpu_times()[:4]) - began
        frames, seconds = imageio_ffmpeg.count_frames_and_secs(path)
        click.echo(
            f"{frames} frames in {seconds:.1f} s, {path.stat().st_size / MEBIBYTE:.0f} "
            f"MiB; {work / (60 * minutes):.2f} s of CPU time for each second."
        )


if __name__ == "__main__":
    main()
