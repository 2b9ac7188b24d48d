"""Fixtures for a machine without Quake II, and for mirrors on its loopback address."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from q2gym.assets import demo, installs
from tests.formats.samples import pak, zipped

LICENCE = "The whole agreement.\r\nIn two lines."
INSTALLER = b"MZ, a program that is never run" + zipped(
    {
        "Install/Data/baseq2/pak0.pak": pak({"maps/demo1.bsp": b"map"}),
        "Install/Data/baseq2/players/male/Tris.md2": b"model",
        "Install/Data/baseq2/players/../../../escaped.txt": b"",
        "Install/Data/baseq2/gamex86.dll": b"",
        "Install/Data/DOCS/license.txt": LICENCE,
    }
)
ANSWERS = {  # by path: the status and the body, which always claims the installer's length
    "/good": (200, INSTALLER),
    "/altered": (200, INSTALLER[:-1] + b"?"),
    "/cut": (200, INSTALLER[:100]),
    "/missing": (404, b""),
}


def put(path, data=b""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def install(folder, *levels):
    put(folder / "baseq2/pak0.pak", pak({f"maps/{level}.bsp": b"map" for level in levels}))
    return folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Every usual folder lies in here, and the installer has no mirror."""
    home = tmp_path.resolve()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in ("Q2GYM_DATA", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("Q2GYM_CACHE", str(home / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    in_home = [folder for folder in installs.STEAM_LIBRARIES if folder.startswith("~")]
    monkeypatch.setattr(installs, "STEAM_LIBRARIES", in_home)
    monkeypatch.setattr(installs, "GOG_LIBRARIES", [home / "gog"])
    monkeypatch.setattr(installs, "DEBIAN_FOLDERS", [home / "debian"])
    monkeypatch.setattr(installs, "_registry", lambda key, value: [])
    monkeypatch.setattr(demo, "INSTALLER", _installer_at())
    return home


@pytest.fixture
def mirrors(home, monkeypatch):
    """Call it with paths of `ANSWERS`. It returns the list of the paths that get asked for."""
    asked = []

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if self.path == "/silent":
                self.rfile.read()  # until the client hangs up
                return
            status, body = ANSWERS[self.path]
            self.send_response(status)
            self.send_header("Content-Length", str(len(INSTALLER)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    def serve(*paths):
        urls = (f"http://127.0.0.1:{server.server_port}{path}" for path in paths)
        monkeypatch.setattr(demo, "INSTALLER", _installer_at(*urls))
        return asked

    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield serve
        server.shutdown()
        thread.join()


def _installer_at(*mirrors):
    return demo.Installer(mirrors, len(INSTALLER), hashlib.sha256(INSTALLER).hexdigest())
