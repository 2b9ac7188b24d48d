"""Reads a player's console commands."""

from collections.abc import Callable

from ...formats.entity_text import integer_of
from ..classes import ITEMS
from ..report import tell
from ..state import Entity, Flag, Item, Screen, Trait
from . import requests

Handler = Callable[[Entity, str], None]  # given the player and the rest of the line

CHEATS = {"give", "god", "notarget", "noclip"}
IN_INTERMISSION = {"score", "help", "say"}
MAX_CHAT = 150


def run_console(player: Entity, line: str) -> None:
    """Raises `ValueError`, and changes nothing, if the command or its item is unknown."""
    name, rest = [*line.split(maxsplit=1), "", ""][:2]
    name, world = name.lower(), player.world
    if name not in COMMANDS:
        raise ValueError(f"unknown console command {name!r}: use one of {', '.join(COMMANDS)}")
    if world.ended_at and name not in IN_INTERMISSION:
        return
    if name in CHEATS and world.deathmatch and not world.settings.cheats:
        raise ValueError(f"in deathmatch, {name!r} needs cheats=True")
    COMMANDS[name](player, rest.strip().strip('"'))


def find_item(name: str) -> Item:
    """By its pickup name or its class, in any case."""
    for item in ITEMS.values():
        if name.lower() in (item.name.lower(), item.classname):
            return item
    names = ", ".join(item.name for item in ITEMS.values())
    raise ValueError(f"unknown item {name!r}: use one of {names}")


def _give(player: Entity, text: str) -> None:
    name, _, number = text.rpartition(" ")
    if number.lstrip("-").isdigit():
        give(player, name, integer_of(number))
    else:
        give(player, text)


def give(player: Entity, name: str, amount: int | None = None) -> None:
    if name.lower() in BUNDLES:
        BUNDLES[name.lower()](player)
    elif name.lower() == "health":
        player.health = player.max_health if amount is None else amount
    elif Trait.AMMO in (item := find_item(name)).traits:
        inventory = player.player.carried.inventory
        inventory[item.index] = inventory[item.index] + item.quantity if amount is None else amount
    elif item.take:
        requests.give_item(player, item)
    else:
        tell(player, "non-pickup item")


def _say(player: Entity, text: str) -> None:
    name = player.player.carried.profile.name
    tell(player.world.worldspawn, "{subject}: {object}", name, text[:MAX_CHAT])


def _plain(request: Callable[..., None], *arguments: object) -> Handler:
    return lambda player, _: request(player, *arguments)


BUNDLES = {
    "all": requests.give_all,
    "weapons": requests.give_weapons,
    "ammo": requests.give_ammo,
    "armor": requests.give_armor,
}
COMMANDS: dict[str, Handler] = {
    "give": _give,
    "god": _plain(requests.toggle_flag, Flag.GOD, "godmode"),
    "notarget": _plain(requests.toggle_flag, Flag.NOTARGET, "notarget"),
    "noclip": _plain(requests.toggle_noclip),
    "use": lambda player, name: requests.use(player, find_item(name)),
    "drop": lambda player, name: requests.drop(player, find_item(name)),
    "invuse": _plain(requests.use_selected),
    "invdrop": _plain(requests.drop_selected),
    **{
        f"{name}{suffix}": _plain(requests.select_next, step, traits)
        for name, step in (("invnext", 1), ("invprev", -1))
        for suffix, traits in (("", Trait.NONE), ("w", Trait.WEAPON), ("p", Trait.POWERUP))
    },
    "weapnext": _plain(requests.cycle_weapon, 1),
    "weapprev": _plain(requests.cycle_weapon, -1),
    "weaplast": _plain(requests.use_last_weapon),
    "kill": _plain(requests.kill),
    "wave": lambda player, number: requests.gesture(player, integer_of(number)),
    "inven": _plain(requests.toggle_screen, Screen.INVENTORY),
    "score": _plain(requests.toggle_screen, Screen.SCORES),
    "help": _plain(requests.toggle_screen, Screen.HELP),
    "putaway": _plain(requests.toggle_screen, Screen.NONE),
    "spectator": lambda player, on: setattr(player.player, "wants_to_spectate", on != "0"),
    "say": _say,
}
