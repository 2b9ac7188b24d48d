"""A player's own settings."""

from ..game.state import Gender, Hand, Profile

MAX_NAME = 15
COLOURS = "red", "blue", "green", "yellow", "orange", "purple", "cyan", "pink", "white", "black"
SKINS = tuple(f"marine/{colour}" for colour in COLOURS)  # built in, whatever the game data
GENDERS = {"m": Gender.MALE, "f": Gender.FEMALE}


def profile(
    name: str = "player", skin: str = "male/grunt", gender: str = "male", hand: int = 0
) -> Profile:
    """`skin` is `model/skin`, of which either part can decide the teams."""
    model, slash, texture = skin.partition("/")
    chosen = GENDERS.get(gender[:1].lower(), Gender.NEUTER)
    folder = f"players/{model.lower()}"
    return Profile(
        name[:MAX_NAME],
        model,
        texture if slash else model,
        chosen,
        Hand(hand),
        fov=90,
        body_file=f"{folder}/tris.md2",
        weapon_file=f"{folder}/weapon.md2",
        skin_file=f"{folder}/{texture.lower()}.pcx",
    )
