"""`KeyboardPlay`: a person at the controls of an environment."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

import gymnasium as gym
from pettingzoo.utils import BaseParallelWrapper

from .. import checks
from ..envs.zoo import ParallelEnv
from .cockpit import Choice, Cockpit, PlayOptions

Policy = Callable[[Any], Any]


class _Playable:
    _cockpit: Cockpit

    def human_action(self) -> Any:
        """Show the game for a step's time, and give what the person did, or None if they quit."""
        return self._cockpit.next_action()

    def _open(self, env: Any, options: dict[str, Any]) -> None:
        for name in options:
            checks.choice("an option", name, [field.name for field in fields(PlayOptions)])
        if env.unwrapped.render_mode == "human":
            raise ValueError('KeyboardPlay has a window of its own: leave out render_mode="human"')
        self._cockpit = Cockpit(env, PlayOptions(**options))

    def _play(
        self,
        reset: Callable[[int | None], object],
        step: Callable[[Any], tuple[float, str]],
        seed: int | None,
        episodes: int | None,
    ) -> list[float]:
        """`step` gives the reward, and a verdict if the episode has ended."""
        limit = None if episodes is None else checks.whole("episodes", episodes, 1, 2**62)
        returns: list[float] = []
        choice = Choice.RESTART
        try:
            while choice != Choice.QUIT:
                if choice == Choice.RESTART:
                    reset(None if returns else seed)
                    returns.append(0)
                if (action := self.human_action()) is None:
                    break
                reward, verdict = step(action)
                returns[-1] += reward
                if verdict and len(returns) == limit:
                    break
                heading = f"{verdict} Return: {returns[-1]:.2f}"
                choice = self._cockpit.after_ending(heading) if verdict else Choice.LOADED
        finally:
            self._cockpit.close()
        return returns


class KeyboardPlay(_Playable, gym.Wrapper[Any, Any, Any, Any]):
    """Lets a person play a Gymnasium environment, or one agent of a parallel PettingZoo one.

    All that they do goes through `step`, so recorders inside it record them.
    `docs/playing.md` lists the options.
    """

    def __new__(cls, env: Any = None, **options: Any) -> Any:
        return _MatchPlay(env, **options) if isinstance(env, ParallelEnv) else super().__new__(cls)

    def __init__(self, env: Any, **options: Any) -> None:
        if not isinstance(env, gym.Env):
            raise ValueError(
                f"a person plays one world in real time: use gym.make or parallel_env, not {env!r}"
            )
        if env.action_space != env.unwrapped.action_space:
            raise ValueError("a wrapper has changed the actions: put KeyboardPlay inside it")
        self._open(env, options)
        gym.Wrapper.__init__(self, env)

    def play(self, seed: int | None = None, episodes: int | None = None) -> list[float]:
        """Until the person quits, or so many episodes have ended. Gives each one's return."""
        return self._play(lambda seed: self.reset(seed=seed), self._step, seed, episodes)

    def _step(self, action: Any) -> tuple[float, str]:
        _, reward, terminated, truncated, info = self.step(action)
        return float(reward), _verdict(terminated, truncated, info)


class _MatchPlay(_Playable, BaseParallelWrapper):  # type: ignore[misc]
    def __init__(self, env: Any, **options: Any) -> None:
        BaseParallelWrapper.__init__(self, env)
        self._open(env, options)
        self._name = env.possible_agents[options.get("player", 0)]

    def play(
        self,
        seed: int | None = None,
        episodes: int | None = None,
        policies: Mapping[str, Policy] | None = None,
    ) -> list[float]:
        """`policies` play other agents, by name, and the expert plays those that have none."""
        others = dict(policies or {})
        for name in others:
            rivals = [each for each in self.possible_agents if each != self._name]
            checks.choice("a policy's agent", name, rivals)
        seen: dict[str, Any] = {}

        def reset(seed: int | None) -> None:
            seen.update(self.reset(seed=seed)[0])
            for policy in others.values():
                getattr(policy, "reset", lambda: None)()

        def step(action: Any) -> tuple[float, str]:
            actions = {name: policy(seen[name]) for name, policy in others.items()}
            actions[self._name] = action
            if len(actions) < len(self.agents):
                actions = self.unwrapped.expert_actions() | actions
            observations, *rest = self.step(actions)
            seen.update(observations)
            reward, *ending = (each[self._name] for each in rest)
            return reward, _verdict(*ending)

        return self._play(reset, step, seed, episodes)


def _verdict(terminated: bool, truncated: bool, info: Mapping[str, Any]) -> str:
    if not (terminated or truncated):
        return ""
    if info.get("is_success"):
        return "Success!"
    return "The episode is over." if terminated else "Time is up."
