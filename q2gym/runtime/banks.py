"""What hearing needs: a rate, and the sounds at that rate."""

from .. import checks
from ..assets import GameData
from ..sound.bank import Bank
from ..sound.loading import learn_spellings, load_bank
from ..sound.mixer import MAX_RATE
from .levels import LoadedLevel

DEFAULT_RATE, MIN_RATE = 22_050, 1000


def read_rate(name: str, rate: object) -> int:
    if (whole := checks.whole(name, rate, MIN_RATE, MAX_RATE)) % 10:
        raise ValueError(f"{name} must be a multiple of 10, as a frame is 100 ms, not {rate!r}")
    return whole


def bank_for(data: GameData, level: LoadedLevel, rate: int) -> Bank:
    """All levels of the data share it, but it must be told of each."""
    bank = load_bank(data, rate)
    if level.derived.get(key := (Bank, data, rate)) is not bank:
        noises = {block["noise"] for block in level.blocks if "noise" in block}
        learn_spellings(bank, sorted(noises | {f"{noise}.wav" for noise in noises}))
        level.derived[key] = bank
    return bank
