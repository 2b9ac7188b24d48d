"""PPO on q2gym's native vector environment. `docs/training.md` has commands and results.

    python scripts/train_ppo.py --id Quake2-TargetPractice-v0

The same command resumes a run that was stopped. Under `torchrun`, each rank has its own worlds,
and gradients are averaged.
"""

import json
import os
import time
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import torch
import torch.distributed as dist
import tyro
from matplotlib.figure import Figure
from torch import Tensor
from torch.utils.tensorboard import SummaryWriter
from tqdm import tqdm

from q2gym import Q2GymError
from q2gym.learning import Agent, AgentPolicy, Checkpoint, evaluate
from q2gym.wrappers import VideoRecorder

RANK, RANKS = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
RECENT = 100  # episodes in a point of the learning curve
LEAST_EXPERT_SHARE = 0.25  # while imitating, so that places which are rarely reached stay known


@dataclass
class Args:
    id: str = "Quake2-TargetPractice-v0"
    observation: tuple[str, ...] = ("rgb",)
    """One or more of q2gym's observations."""
    resolution: tuple[int, int] = (80, 64)
    options: str = "{}"
    """Further arguments of the environment, as JSON."""
    folder: Path | None = None
    """For the checkpoint, logs, curve and video. By default runs/ID-SEED."""
    seed: int = 1

    steps: int = 300_000
    """Of all worlds and ranks together."""
    worlds: int = 32
    """For each rank."""
    horizon: int = 32
    """Steps of each world between updates."""
    epochs: int = 2
    minibatches: int = 4
    learning_rate: float = 7e-4
    """It falls in a straight line to 0."""
    gamma: float = 0.99
    gae_lambda: float = 0.95
    clip: float = 0.2
    entropy_weight: float = 0.01
    value_weight: float = 0.5
    max_gradient: float = 0.5
    imitation: float = 0
    """The share of the run, from its start, that imitates the expert instead (DAgger)."""

    width: int = 256
    recurrent: bool = False
    bfloat16: bool = False
    """Compute the network in 16 bits, which is faster on GPUs and on recent processors."""
    threads: int | None = None
    """For the worlds and for torch. By default this rank's share of the cores."""
    device: str = "cuda" if torch.cuda.is_available() else "cpu"

    save_seconds: float = 30
    episodes: int = 100
    """Of the final evaluation."""
    video: bool = True

    def env_options(self) -> dict[str, Any]:
        own = {"observation": list(self.observation), "resolution": list(self.resolution)}
        return own | dict(json.loads(self.options))

    def run_folder(self) -> Path:
        return self.folder or Path("runs") / f"{self.id}-{self.seed}"


class Collector:
    """Plays, and keeps what the learner needs as tensors of (horizon, worlds, ...)."""

    def __init__(self, args: Args, envs: Any, agent: Agent, seed: int) -> None:
        self.args, self.envs, self.agent = args, envs, agent
        self.observations = agent.tensors(envs.reset(seed=seed)[0])
        self.starts = torch.ones(args.worlds, dtype=torch.bool, device=agent.device)
        self.memory = agent.blank_memory(args.worlds)
        self.returns, self.was_helped = np.zeros(args.worlds), np.zeros(args.worlds, bool)
        self.episodes: deque[tuple[float, bool]] = deque(maxlen=RECENT)  # return and success

    @torch.no_grad()
    def collect(self, imitates: bool, expert_share: float) -> dict[str, Tensor]:
        """The expert plays `expert_share` of the worlds. If imitated, it advises in all."""
        agent, steps = self.agent, []
        taken_over = round(expert_share * self.args.worlds)
        for _ in range(self.args.horizon):
            step = {**self.observations, "start": self.starts, "memory": self.memory}
            choice, step["value"], self.memory = agent(self.observations, self.starts, self.memory)
            step["action"] = action = choice.sample()
            if imitates:
                step["advice"] = agent.to_samples(self.envs.expert_actions())
                action[:taken_over] = step["advice"][:taken_over]
                self.was_helped[:taken_over] = True
            step["log_chance"] = choice.log_prob(action)
            step["reward"] = self._play(agent.to_actions(action))
            step["end"] = self.starts
            steps.append(step)
        batch = {name: torch.stack([step[name] for step in steps]) for name in steps[0]}
        last_value = agent(self.observations, self.starts, self.memory)[1]
        return batch | {"advantage": advantages(self.args, batch, last_value)}

    def _play(self, actions: Any) -> Tensor:
        """An episode that the clock ends is paid the value of what it would have gone on to."""
        observations, rewards, terminated, truncated, info = self.envs.step(actions)
        agent, ended = self.agent, terminated | truncated
        self.returns += rewards
        for world in np.flatnonzero(ended & ~self.was_helped):
            self.episodes.append((self.returns[world], info["final_info"]["is_success"][world]))
        self.returns[ended], self.was_helped[ended] = 0, False
        paid = torch.tensor(rewards, dtype=torch.float32, device=agent.device)
        self.observations = agent.tensors(observations)
        self.starts = torch.tensor(ended, device=agent.device)
        if cut := np.flatnonzero(truncated & ~terminated).tolist():
            finals = info["final_obs"][cut]
            last = agent.tensors({key: np.stack([o[key] for o in finals]) for key in finals[0]})
            paid[cut] += self.args.gamma * agent(last, ~self.starts[cut], self.memory[cut])[1]
        return paid


def advantages(args: Args, batch: dict[str, Tensor], next_value: Tensor) -> Tensor:
    """Generalised advantage estimation."""
    result, later = torch.zeros_like(batch["value"]), torch.zeros_like(next_value)
    for step in reversed(range(args.horizon)):
        discount = args.gamma * ~batch["end"][step]
        surprise = batch["reward"][step] + discount * next_value - batch["value"][step]
        result[step] = later = surprise + discount * args.gae_lambda * later
        next_value = batch["value"][step]
    return result


def losses(args: Args, agent: Agent, part: dict[str, Tensor], memory: Tensor) -> dict[str, Tensor]:
    choice, values, _ = agent(part, part["start"], memory)
    terms = {"value": 0.5 * (values - part["value"] - part["advantage"]).square().mean()}
    terms["entropy"] = choice.entropy().mean()
    if "advice" in part:
        terms["imitation"] = loss = -choice.log_prob(part["advice"]).mean()
    else:
        advantage = part["advantage"] - part["advantage"].mean()
        advantage /= advantage.std() + 1e-8
        ratio = (choice.log_prob(part["action"]) - part["log_chance"]).exp()
        clipped = ratio.clamp(1 - args.clip, 1 + args.clip)
        terms["policy"] = -torch.min(ratio * advantage, clipped * advantage).mean()
        loss = terms["policy"] - args.entropy_weight * terms["entropy"]
    return terms | {"total": loss + args.value_weight * terms["value"]}


def learn(
    args: Args, agent: Agent, optimizer: torch.optim.Optimizer, batch: dict[str, Tensor]
) -> dict[str, float]:
    """A minibatch is the whole horizon of some worlds, so that a memory can run through it."""
    for _ in range(args.epochs):
        for worlds in torch.randperm(args.worlds).tensor_split(args.minibatches):
            part = {name: rows[:, worlds].flatten(0, 1) for name, rows in batch.items()}
            with precision(args):
                terms = losses(args, agent, part, batch["memory"][0, worlds])
            optimizer.zero_grad()
            torch.autograd.backward(terms["total"])
            if RANKS > 1:
                for gradient in (each.grad for each in agent.parameters()):
                    assert gradient is not None
                    dist.all_reduce(gradient.div_(RANKS))
            torch.nn.utils.clip_grad_norm_(agent.parameters(), args.max_gradient, foreach=True)
            optimizer.step()
    return {name: term.item() for name, term in terms.items()}


def precision(args: Args) -> torch.autocast:
    return torch.autocast(torch.device(args.device).type, torch.bfloat16, enabled=args.bfloat16)


def begin(args: Args, envs: Any) -> tuple[Checkpoint, torch.optim.Optimizer]:
    """A new run, or the one that the folder holds."""
    path, spaces = args.run_folder() / "agent.safetensors", envs.single_observation_space
    torch.manual_seed(args.seed)  # the same first weights on every rank
    agent = Agent.for_spaces(spaces, envs.single_action_space, args.width, args.recurrent)
    run = Checkpoint(agent, args.id, args.env_options(), {"steps": 0, "minutes": 0, "curve": []})
    found = [Checkpoint.load(path) if RANK == 0 and path.exists() else None]
    if RANKS > 1:
        dist.broadcast_object_list(found)  # other nodes need not see the folder
    if saved := found[0]:
        if (saved.id, saved.options, saved.agent.design) != (run.id, run.options, agent.design):
            raise ValueError(f"{path} has another environment or network: choose another --folder")
        run = saved
    weights = list(run.agent.to(args.device).parameters())
    optimizer = torch.optim.Adam(weights, args.learning_rate, eps=1e-5, fused=True)
    for key, moment in run.moments.items():
        number, name = key.split(".")
        optimizer.state[weights[int(number)]][name] = moment.to(args.device, copy=True)
    return run, optimizer


def save(args: Args, run: Checkpoint, optimizer: torch.optim.Optimizer) -> None:
    states = optimizer.state_dict()["state"]
    run.moments = {f"{n}.{name}": each for n in states for name, each in states[n].items()}
    run.progress["args"] = asdict(args) | {"folder": None}
    run.save(args.run_folder() / "agent.safetensors")


def train(
    args: Args, envs: Any, before_update: Callable[[Checkpoint], None] = lambda run: None
) -> Checkpoint:
    if not 1 <= args.minibatches <= args.worlds:
        raise ValueError(f"--minibatches must be from 1 to the {args.worlds} worlds")
    torch.set_num_threads(envs.unwrapped.threads)
    run, optimizer = begin(args, envs)
    progress, saved_at = run.progress, time.monotonic()
    started = saved_at - 60 * progress["minutes"]
    # Far above the evaluation's seeds, and new after each resume.
    seed = 2**40 + int(np.random.default_rng([args.seed, RANK, progress["steps"]]).integers(2**40))
    torch.manual_seed(seed)
    collector, stride = Collector(args, envs, run.agent, seed), args.horizon * args.worlds * RANKS
    log = None if RANK else SummaryWriter(args.run_folder(), purge_step=progress["steps"] + 1)
    bar = tqdm(total=args.steps, initial=progress["steps"], unit="step", disable=RANK > 0 or None)

    while (done := progress["steps"] / args.steps) < 1:
        before_update(run)
        optimizer.param_groups[0]["lr"] = args.learning_rate * (1 - done)
        imitates = done < args.imitation
        expert_share = max(1 - 8 * done / args.imitation, LEAST_EXPERT_SHARE) if imitates else 0
        with precision(args):
            batch = collector.collect(imitates, expert_share)
        figures = {f"loss/{k}": v for k, v in learn(args, run.agent, optimizer, batch).items()}
        progress["steps"] += stride
        progress["minutes"] = (time.monotonic() - started) / 60
        if not log:
            continue
        if collector.episodes:
            mean_return, success = np.mean(collector.episodes, axis=0).round(4).tolist()
            progress["curve"].append([progress["steps"], mean_return, success])
            figures |= {"episode/return": mean_return, "episode/success": success}
            bar.set_postfix_str(f"return {mean_return:.2f}, success {success:.0%}", refresh=False)
        for name, figure in figures.items():
            log.add_scalar(name, figure, progress["steps"])
        bar.update(stride)
        if time.monotonic() > saved_at + args.save_seconds or progress["steps"] >= args.steps:
            save(args, run, optimizer)
            saved_at = time.monotonic()

    bar.close()
    envs.close()
    if log:
        log.close()
    return run


def report(args: Args, run: Checkpoint) -> None:
    """Draw the learning curve, evaluate on unseen seeds, and film one episode."""
    folder, progress = args.run_folder(), run.progress
    steps, *columns = np.reshape(progress["curve"], (-1, 3)).T
    figure = Figure(figsize=(9, 3), layout="constrained")
    figure.suptitle(run.id)
    for place, name in enumerate(("return", "success")):
        axes = figure.add_subplot(1, 2, place + 1, xlabel="steps", ylabel=name)
        axes.plot(steps, columns[place])
    figure.savefig(folder / "curve.png")

    print(f"Trained for {progress['steps']:,} steps in {progress['minutes']:.1f} minutes.")
    policy = AgentPolicy(run.agent)
    scores = evaluate(run.id, policy, episodes=args.episodes, threads=args.threads, **run.options)
    (folder / "evaluation.json").write_text(json.dumps(scores.as_dict()))
    print(scores)

    if args.video:
        with VideoRecorder(
            gym.make(run.id, **run.options), folder / "agent.mp4", inset=True
        ) as env:
            policy.reset()
            observation, ended = env.reset(seed=0)[0], False
            while not ended:
                observation, _, terminated, truncated, _ = env.step(policy(observation))
                ended = terminated or truncated
    print(f"The results are in {folder}.")


def launch(args: Args, run: Callable[[], None]) -> None:
    """Join the other ranks, if there are any. A fault in the arguments needs no traceback."""
    if args.device == "cuda":
        torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", 0)))
    if RANKS > 1:
        dist.init_process_group("nccl" if args.device.startswith("cuda") else "gloo")
    try:
        run()
    except (Q2GymError, ValueError, gym.error.Error) as error:
        raise SystemExit(f"Error: {error}") from None
    finally:
        if RANKS > 1:
            dist.destroy_process_group()


def main(args: Args) -> None:
    batching: dict[str, Any] = {"threads": args.threads, "autoreset_mode": "same_step"}
    run = train(args, gym.make_vec(args.id, args.worlds, **args.env_options(), **batching))
    if RANK == 0:
        report(args, run)


if __name__ == "__main__":
    arguments = tyro.cli(Args, description=__doc__)
    launch(arguments, lambda: main(arguments))
