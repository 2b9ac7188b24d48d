"""Where game data is looked for."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..errors import DataNotFoundError
from .demo import demo_folder, install_demo, is_installed
from .files import GameData, is_archive

PathLike = str | os.PathLike[str]

HOW_TO_GET_DATA = (
    "Run `q2gym data fetch` to download the free demo, which has base1 to base3, or point "
    "Q2GYM_DATA at a folder that holds baseq2."
)
CONTENT = "maps", "textures"  # either makes a folder a game folder
STEAM_LIBRARIES = (
    "~/.local/share/Steam",
    "~/.steam/steam",
    "~/.var/app/com.valvesoftware.Steam/.local/share/Steam",
    "~/Library/Application Support/Steam",
    "C:/Program Files (x86)/Steam",
)
GOG_LIBRARIES = "C:/GOG Games", "C:/Program Files (x86)/GOG Galaxy/Games"
GOG_GAMES = {"1441704824": ("Quake 2", "Quake II"), "1947927225": ("Quake II Enhanced",)}
DEBIAN_FOLDERS = "/usr/share/games/quake2", "/usr/share/games/quake2-demo"
YAMAGI_FOLDERS = "~/.yq2", "~/Documents/YamagiQ2"


def find_data(
    data: PathLike | None = None, *, levels: Sequence[str] = (), download: bool = False
) -> GameData:
    """The data at `data`, or at `Q2GYM_DATA`, or else the first install that is found.

    Installs that have none of `levels` are passed over. `download` is consent to the demo's
    licence, and fetches it if nothing is found.
    """
    if chosen := chosen_data(data):
        return chosen
    first = None
    for _, folder in installs():  # one at a time, so that a damaged later one does no harm
        found = open_data(folder)
        if not levels or any(f"maps/{level}.bsp" in found for level in levels):
            return found
        first = first or found
    if download and not is_installed():
        return open_data(install_demo())
    if first:
        return first
    raise DataNotFoundError(f"No Quake II game data was found. {HOW_TO_GET_DATA}")


def chosen_data(data: PathLike | None = None) -> GameData | None:
    """What the user named, if anything. If that holds no data, nothing else is tried."""
    origin, named = ("data", data) if data else ("Q2GYM_DATA", os.environ.get("Q2GYM_DATA"))
    if not named:
        return None
    path = Path(os.path.expanduser(named))
    if not _sources(path):
        problem = "holds no Quake II game data" if os.path.exists(path) else "does not exist"
        raise DataNotFoundError(
            f"{origin} is {str(named)!r}, which {problem}. Name a folder that holds baseq2, baseq2 "
            f"itself or a pak; or leave {origin} unset and run `q2gym data fetch`."
        )
    return open_data(path)


def open_data(path: Path) -> GameData:
    """The same object again, until an archive changes or a folder such as `maps` gains a file."""
    sources = _sources(path.resolve())
    watched = (each for source in sources for each in (source, *_children(source)))
    return _open(sources, tuple(map(_version, watched)))


def installs() -> Iterator[tuple[str, Path]]:
    """Who put it there, and the folder, for each install on this machine in order of preference."""
    seen = set()
    for origin, folder in _usual_folders():
        if _child(folder, "baseq2", "pak0.pak") and folder.resolve() not in seen:
            seen.add(folder.resolve())
            yield origin, folder


@lru_cache(maxsize=8)
def _open(sources: tuple[Path, ...], versions: tuple[object, ...]) -> GameData:
    return GameData(sources)


def _version(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _sources(path: Path) -> tuple[Path, ...]:
    """An archive; or `baseq2`, given itself or its parent; or a mod's folder and then `baseq2`."""
    if os.path.isfile(path):
        return (path,)
    if base := _base_in(path):
        return (base,)
    if not _is_game_folder(path):
        return ()
    base = _base_in(path.parent)
    return (path, base) if base and not base.samefile(path) else (path,)


def _base_in(folder: Path) -> Path | None:
    base = _child(folder, "baseq2")
    return base if base and _is_game_folder(base) else None


def _is_game_folder(folder: Path) -> bool:
    return any(is_archive(each) or each.name.lower() in CONTENT for each in _children(folder))


def _children(folder: Path) -> list[Path]:
    with suppress(OSError, ValueError):
        return sorted(folder.iterdir())
    return []


def _child(folder: Path, *names: str) -> Path | None:
    """A path below `folder`, found whatever its case."""
    for name in names:
        if not (found := [each for each in _children(folder) if each.name.lower() == name.lower()]):
            return None
        folder = found[0]
    return folder


def _usual_folders() -> Iterator[tuple[str, Path]]:
    yield "downloaded demo", demo_folder()
    for library in _steam_libraries():
        if game := _child(library, "steamapps", "common", "Quake 2"):
            yield from (("Steam", game), ("Steam", game / "rerelease"))
    for product, names in GOG_GAMES.items():
        yield from (("GOG", path) for path in _registry(rf"GOG.com\Games\{product}", "path"))
        yield from (("GOG", Path(library, name)) for library in GOG_LIBRARIES for name in names)
    yield from (("Debian", Path(folder)) for folder in DEBIAN_FOLDERS)
    data_home = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    for folder in (*YAMAGI_FOLDERS, f"{data_home}/YamagiQ2"):
        yield "Yamagi", Path(os.path.expanduser(folder))


def _steam_libraries() -> Iterator[Path]:
    homes = [Path(os.path.expanduser(folder)) for folder in STEAM_LIBRARIES]
    for home in (*_registry(r"Valve\Steam", "InstallPath"), *homes):
        yield home
        listing = _child(home, "steamapps", "libraryfolders.vdf")
        if listing and os.access(listing, os.R_OK):
            text = listing.read_text(encoding="utf-8", errors="replace")
            for path in re.findall(r'"path"\s+"([^"]*)"', text):
                yield Path(path.replace("\\\\", "\\"))


def _registry(key: str, value: str) -> list[Path]:
    if sys.platform == "win32":
        import winreg

        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, rf"SOFTWARE\WOW6432Node\{key}") as found:
                return [Path(winreg.QueryValueEx(found, value)[0])]
        except OSError:
            pass
    return []
