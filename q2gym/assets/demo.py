"""Downloads and unpacks id's free Quake II demo. Nothing here runs without the user's consent."""

from __future__ import annotations

import hashlib
import os
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..errors import DataNotFoundError, FormatError, Q2GymError
from ..storage import cache_folder

LICENCE_SUMMARY = """\
The Quake II demo belongs to id Software, and comes under its Limited Use Software Demo License
Agreement. By installing it you accept that agreement. In short:

  You may      use the demo for non-commercial, recreational purposes, keep one backup, and pass
               it on free of charge by electronic means, together with the agreement.
  You may not  rent, sell, lend or otherwise exploit it commercially; modify, translate or reverse
               engineer it; display it in public; make derivative works from it; or export it
               against United States law.
  It comes with no warranty. The agreement does not mention research.

This is a summary. The full text is inside the installer, and is saved as license.txt with the data.
"""
LICENCE_MEMBER = "install/data/docs/license.txt"
DATA_PREFIX = "install/data/"
PAK = "baseq2/pak0.pak"
WANTED = PAK, "baseq2/players/"
TIMEOUT = 30  # seconds without an answer
CHUNK = 1 << 16


@dataclass(frozen=True)
class Installer:
    """A self-extracting zip, which is only ever read as an archive."""

    mirrors: tuple[str, ...]
    size: int
    sha256: str


INSTALLER = Installer(
    mirrors=(
        "https://deponie.yamagi.org/quake2/idstuff/q2-314-demo-x86.exe",
        "https://ftp.gwdg.de/pub/misc/ftp.idsoftware.com/idstuff/quake2/q2-314-demo-x86.exe",
    ),
    size=39_015_499,
    sha256="7ace5a43983f10d6bdc9d9b6e17a1032ba6223118d389bd170df89b945a04a1e",
)


def demo_folder() -> Path:
    """It exists only once the demo is completely installed."""
    return cache_folder() / "demo"


def is_installed() -> bool:
    """A cleaner of caches may have taken the files and left the folder."""
    return os.path.isfile(demo_folder() / PAK)


def install_demo(installer: Path | None = None) -> Path:
    """Install from a file, or else from the first mirror that works. Returns the folder."""
    from filelock import FileLock

    folder = demo_folder()
    draft = folder.with_name("demo.part")  # the lock makes it ours, even if a killed run left it
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name("demo.lock")):
            if is_installed():  # another process was quicker
                return folder
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                _unpack(installer or _download(draft / "installer.exe"), draft / "demo")
                if folder.exists():
                    folder.rename(draft / "remains")
                (draft / "demo").rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise Q2GymError(
            f"The demo cannot be installed in {folder}: {error}. "
            "Set Q2GYM_CACHE to a writable folder with 100 MB free."
        ) from error
    return folder


def licence_in(installer: Path) -> str:
    """The full text of the agreement."""
    with _open(installer) as archive:
        name = next(name for name in archive.namelist() if name.lower() == LICENCE_MEMBER)
        return archive.read(name).decode("latin-1").replace("\r\n", "\n")


def _download(target: Path) -> Path:
    failures = []
    for url in INSTALLER.mirrors:
        if not (failure := _try_mirror(url, target)):
            return target
        failures.append(f"\n  {url}: {failure}")
    raise DataNotFoundError(
        f"The demo could not be downloaded:{''.join(failures)}\nGet q2-314-demo-x86.exe some "
        "other way, and run `q2gym data fetch --installer q2-314-demo-x86.exe`."
    )


def _try_mirror(url: str, target: Path) -> str | None:
    """Returns what went wrong with the mirror, if anything. A fault of the disk is raised."""
    from http.client import HTTPException
    from urllib.request import urlopen

    from tqdm import tqdm

    content = bytearray()
    try:
        with (
            urlopen(url, timeout=TIMEOUT) as response,
            tqdm(total=INSTALLER.size, desc="Quake II demo", unit="B", unit_scale=True) as progress,
        ):
            while len(content) <= INSTALLER.size and (chunk := response.read(CHUNK)):
                content += chunk
                progress.update(len(chunk))
    except (OSError, HTTPException) as error:
        if close := getattr(error, "close", None):  # an HTTP error holds its connection
            close()
        return str(error)
    if hashlib.sha256(content).hexdigest() != INSTALLER.sha256:
        return "the file has the wrong checksum"
    target.write_bytes(content)
    return None


def _open(installer: Path) -> zipfile.ZipFile:
    if not (installer.is_file() and os.access(installer, os.R_OK)):
        raise DataNotFoundError(f"{installer} does not exist, or cannot be read")
    with installer.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != INSTALLER.sha256:
            raise FormatError(
                f"{installer}: this is not q2-314-demo-x86.exe, or is damaged: it should have "
                f"{INSTALLER.size} bytes and the SHA-256 {INSTALLER.sha256}"
            )
    return zipfile.ZipFile(installer)


def _unpack(installer: Path, folder: Path) -> None:
    with _open(installer) as archive:
        for member in archive.infolist():
            name = member.filename.lower()
            relative = "license.txt" if name == LICENCE_MEMBER else name.removeprefix(DATA_PREFIX)
            wanted = relative.startswith((*WANTED, "license.txt")) and not member.is_dir()
            if wanted and ".." not in PurePosixPath(relative).parts:
                (folder / relative).parent.mkdir(parents=True, exist_ok=True)
                (folder / relative).write_bytes(archive.read(member))
