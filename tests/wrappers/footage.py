"""Small environments, and videos read back."""

import re
import subprocess

import gymnasium as gym
import imageio_ffmpeg
import numpy as np

from q2gym.mapping import Blueprint

HALL = Blueprint("hall")
HALL.room((-256, 1024), (-384, 384))
HALL.start((0, 0))


def hall(**options):
    return gym.make("Quake2-v0", **{"level": HALL, "observation": "status", **options})


def pictures_of(path):
    """All of them, and their rate."""
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", f"file:{path}", "-an", "-f", "rawvideo"]
    result = subprocess.run([*command, "-pix_fmt", "rgb24", "-"], capture_output=True, check=True)
    about = re.search(rb"Video: .*?, (\d+)x(\d+).* ([\d.]+) tbr", result.stderr)
    width, height, rate = int(about[1]), int(about[2]), float(about[3])
    return np.frombuffer(result.stdout, np.uint8).reshape(-1, height, width, 3), rate


def sound_of(path):
    """Stereo samples at 22050 Hz, of which there are none if it has no sound track."""
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", f"file:{path}", "-vn", "-f", "s16le", "-"]
    return np.frombuffer(subprocess.run(command, capture_output=True).stdout, "<i2").reshape(-1, 2)


def loudness(samples):
    return np.sqrt(np.mean(np.square(samples, dtype=float)))


def difference(one, other):
    return np.abs(one.astype(int) - other).mean()


def likest(pictures, wanted):
    return np.argmin([difference(each, wanted) for each in pictures])
