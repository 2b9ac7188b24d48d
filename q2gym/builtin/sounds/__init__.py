"""Our own sounds."""

from ...formats.wav import Wave


def names() -> list[str]:
    return []


def synthesise(name: str) -> Wave:
    raise KeyError(name)
