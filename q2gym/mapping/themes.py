"""A theme is a set of the built-in textures, and the light that goes with it."""

from typing import NamedTuple

Colour = tuple[float, float, float]

ROLES = "wall", "panel", "trim", "floor", "tread", "ceiling", "pillar", "door"
LAMPS: dict[str, Colour] = {  # by the texture of the lamp
    "lamp": (1, 0.97, 0.92),
    "lamp_warm": (1, 0.72, 0.4),
    "lamp_red": (1, 0.35, 0.25),
    "lamp_blue": (0.35, 0.62, 1),
    "lamp_green": (0.45, 1, 0.55),
}


class Theme(NamedTuple):
    name: str
    ceiling_lamp: str
    wall_lamp: str
    lamp_power: float = 1  # pale walls need less

    def texture(self, name: str) -> str:
        """A role such as "wall", a common texture such as "crate", or a full name with a slash."""
        if "/" in name:
            return name
        return f"q2gym/{self.name if name in ROLES else 'common'}/{name}"


THEMES = {
    theme.name: theme
    for theme in (
        Theme("base", "lamp", "lamp_warm"),
        Theme("rust", "lamp", "lamp_blue", 1.2),
        Theme("lab", "lamp", "lamp_blue", 0.7),
        Theme("mine", "lamp_warm", "lamp"),
        Theme("reactor", "lamp", "lamp_green"),
        Theme("bunker", "lamp", "lamp_warm", 0.9),
        Theme("frost", "lamp", "lamp_warm", 0.8),
        Theme("citadel", "lamp_warm", "lamp_warm", 1.4),
    )
}
