"""What each key does, read from lines in the manner of the original's `config.cfg`."""

from __future__ import annotations

import os
import shlex
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from string import ascii_lowercase

from ..errors import FormatError
from ..game.state import ItemId
from ..runtime.status import WEAPONS

DEFAULTS = """\
// Keys go by their place on a US keyboard, whatever the layout.
bind w +forward
bind s +back
bind a +moveleft
bind d +moveright
bind uparrow +forward
bind downarrow +back
bind mouse3 +forward
bind , +moveleft
bind . +moveright
bind leftarrow +left
bind rightarrow +right
bind pgdn +lookup
bind z +lookdown
bind del +lookdown
bind end centerview
bind alt +strafe
bind mouse2 +strafe
bind shift +speed
bind space +moveup
bind c +movedown

bind mouse1 +attack
bind ctrl +attack
bind 1 use blaster
bind 2 use shotgun
bind 3 use super shotgun
bind 4 use machinegun
bind 5 use chaingun
bind 6 use grenade launcher
bind 7 use rocket launcher
bind 8 use hyperblaster
bind 9 use railgun
bind 0 use bfg10k
bind g use grenades
bind / weapnext
bind mwheelup weapnext
bind mwheeldown weapprev

bind q use quad damage
bind i use invulnerability
bind n use silencer
bind b use rebreather
bind e use environment suit
bind p use power shield
bind tab inven
bind [ invprev
bind ] invnext
bind enter invuse
bind f1 help
bind x score

bind pause pause
bind escape pause
bind f6 save quick
bind f9 load quick
bind f10 quit
bind f12 screenshot

set sensitivity 3  // a count of the mouse turns by 0.022 degrees times this
set invert_mouse 0
set always_run 1
set fov 90
set volume 1
"""


def _from(first: int, names: Collection[str]) -> dict[str, int]:
    return {name: first + number for number, name in enumerate(names)}


# A key's scancode is its number in the USB standard. The mouse's buttons are negative here.
KEYS = {
    **_from(4, [*ascii_lowercase, *"1234567890", "enter", "escape", "backspace", "tab", "space"]),
    **_from(45, "-=[]\\"),
    **_from(51, ["semicolon", *"'`,./", "capslock", *(f"f{number}" for number in range(1, 13))]),
    **_from(72, ["pause", "ins", "home", "pgup", "del", "end", "pgdn"]),
    **_from(79, ["rightarrow", "leftarrow", "downarrow", "uparrow"]),
    **_from(84, ["kp_slash", "kp_star", "kp_minus", "kp_plus", "kp_enter"]),
    **_from(89, [*(f"kp_{digit}" for digit in "1234567890"), "kp_del"]),
    **_from(224, ["ctrl", "shift", "alt"]),
    **_from(-7, ["mouse5", "mouse4", "mwheeldown", "mwheelup", "mouse2", "mouse3", "mouse1"]),
}
TWINS = {228: 224, 229: 225, 230: 226}  # the right Ctrl, Shift and Alt count as the left ones
ITEMS = (
    *(ItemId.POWER_SCREEN, ItemId.POWER_SHIELD, ItemId.QUAD_DAMAGE, ItemId.INVULNERABILITY),
    *(ItemId.SILENCER, ItemId.REBREATHER, ItemId.ENVIRONMENT_SUIT),
)
USES = {f"use {item.name.lower().replace('_', ' ')}": item for item in (*WEAPONS, *ITEMS)}
COMMANDS = (
    *("+forward", "+back", "+moveleft", "+moveright", "+moveup", "+movedown", "+speed", "+strafe"),
    *("+left", "+right", "+lookup", "+lookdown", "centerview", "+attack", "weapnext", "weapprev"),
    *("inven", "invprev", "invnext", "invuse", "help", "score"),
    *("pause", "save quick", "load quick", "screenshot", "quit"),
    *USES,
)
SWITCHES = "invert_mouse", "always_run"
SETTINGS = {"sensitivity": (0, 100), "fov": (10, 170), "volume": (0, 1)}
SETTINGS |= dict.fromkeys(SWITCHES, (0, 1))


@dataclass
class Bindings:
    commands: dict[str, str] = field(default_factory=dict)  # by the key's name
    settings: dict[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        """As a file that gives the same."""
        binds = (f"bind {key} {command}" for key, command in self.commands.items())
        settings = (f"set {name} {value:g}" for name, value in self.settings.items())
        return "\n".join(["unbindall", *binds, *settings])

    def key_for(self, command: str) -> str | None:
        """The last that was bound to it."""
        return next((key for key, its in reversed(self.commands.items()) if its == command), None)

    def obey(self, line: str) -> None:
        match _words(line):
            case []:
                pass
            case ["bind", key, *command] if command:
                wanted = " ".join(" ".join(command).split()).removeprefix("cmd ")
                self.commands[_known("key", key, KEYS)] = _known("command", wanted, COMMANDS)
            case ["unbind", key]:
                self.commands.pop(_known("key", key, KEYS), None)
            case ["unbindall"]:
                self.commands.clear()
            case ["set", name, value]:
                self.settings[name] = _number(_known("setting", name, SETTINGS), value)
            case [name, value] if name in SETTINGS:
                self.settings[name] = _number(name, value)
            case _:
                raise ValueError(
                    f"{line.strip()[:80]!r} is none of `bind KEY COMMAND`, `unbind KEY`, "
                    "`unbindall` and `set NAME NUMBER`"
                )


def read_bindings(path: str | os.PathLike[str] | None = None) -> Bindings:
    """The defaults, as the file changes them."""
    bindings = Bindings()
    for line in DEFAULTS.splitlines():
        bindings.obey(line)
    if path is None:
        return bindings
    text = Path(path).expanduser().read_text("utf-8-sig", errors="replace")
    if "\0" in text:
        raise FormatError(f"{path} is not UTF-8 text: save it as that")
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            bindings.obey(line)
        except ValueError as error:
            raise FormatError(f"{path}, line {number}: {error}") from None
    return bindings


def _words(line: str) -> list[str]:
    """Only double quotes group words, since ' and \\ are keys."""
    words = shlex.shlex(" ".join(line.lower().partition("//")[0].split()), posix=True)
    words.quotes, words.escape, words.whitespace_split = '"', "", True
    return list(words)


def _known(kind: str, name: str, names: Collection[str]) -> str:
    if name not in names:
        close = get_close_matches(name, names, n=1)
        advice = f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(names)}"
        raise ValueError(f"unknown {kind} {name[:80]!r}: {advice}")
    return name


def _number(name: str, text: str) -> float:
    least, greatest = SETTINGS[name]
    with suppress(ValueError):
        value = float(text)
        if value in (0, 1) if name in SWITCHES else least <= value <= greatest:
            return value
    wanted = f"a number from {least} to {greatest}, with a point for decimals"
    raise ValueError(f"{name} must be {'0 or 1' if name in SWITCHES else wanted}, not {text!r}")
