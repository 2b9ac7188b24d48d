import numpy as np
from gymnasium.utils.env_checker import data_equivalence

SMALL = {"resolution": (48, 36)}


def same(one, other):
    return data_equivalence(one, other, exact=True)


def random_actions(space, count, seed=0):
    space.seed(seed)
    return [space.sample() for _ in range(count)]


def transcript(env, actions, seed):
    """All that a single environment returns, with a reset after each ending."""
    results = [env.reset(seed=seed)]
    for action in actions:
        results.append(env.step(action))
        if results[-1][2] or results[-1][3]:
            results.append(env.reset())
    return results


def vector_transcript(envs, actions, seed, disabled=False):
    results = [envs.reset(seed=seed)]
    for action in actions:
        results.append(envs.step(action))
        if disabled and (ended := results[-1][2] | results[-1][3]).any():
            results.append(envs.reset(options={"reset_mask": ended}))
    envs.close()
    return results


def assert_same(ones, others):
    for step, (one, other) in enumerate(zip(ones, others, strict=True)):
        assert same(_plain(one), _plain(other)), f"they differ first at step {step}"


def _plain(value):
    """Object arrays as lists, and infos in one order."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        return _plain(value.tolist())
    if isinstance(value, dict):
        return {key: _plain(value[key]) for key in sorted(value)}
    return tuple(map(_plain, value)) if isinstance(value, list | tuple) else value


def episode(env, policy, seed):
    """Returns the summed reward and events, and the last step."""
    env.reset(seed=seed)
    total, events = 0, {}
    while True:
        last = _, reward, terminated, truncated, info = env.step(policy())
        total += reward
        events = {name: events.get(name, 0) + count for name, count in info["events"].items()}
        if terminated or truncated:
            return total, events, last
