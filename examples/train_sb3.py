"""Stable-Baselines3's PPO learns TargetPractice from pixels. Its argument is the steps to train."""

import sys
from typing import Any

import gymnasium as gym
from stable_baselines3 import PPO

from q2gym.learning import evaluate
from q2gym.wrappers import SB3VecEnv

ID, SIZE = "Quake2-TargetPractice-v0", (64, 48)
envs = SB3VecEnv(gym.make_vec(ID, num_envs=16, resolution=SIZE))
tuning: dict[str, Any] = {"n_steps": 64, "batch_size": 256, "n_epochs": 3, "ent_coef": 0.01}
model = PPO("CnnPolicy", envs, **tuning, seed=0, verbose=1, tensorboard_log="runs")
model.learn(int(sys.argv[1]) if sys.argv[1:] else 100_000, tb_log_name="SB3-TargetPractice")
print(evaluate(ID, lambda picture: model.predict(picture)[0], resolution=SIZE))
