import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from q2gym import DataNotFoundError, FormatError, Q2GymError
from q2gym.assets import demo, find_data

from .machine import INSTALLER, install, put

pytestmark = pytest.mark.usefixtures("home")

INSTALLED = ["demo/baseq2/pak0.pak", "demo/baseq2/players/male/tris.md2", "demo/license.txt"]


def files_in(cache):
    paths = (path for path in cache.rglob("*") if path.is_file() and path.suffix != ".lock")
    return sorted(path.relative_to(cache).as_posix() for path in paths)


def test_nothing_is_downloaded_without_consent(mirrors):
    asked = mirrors("/good")
    with pytest.raises(DataNotFoundError):
        find_data()
    assert not asked


def test_consent_in_code_downloads_once_and_keeps_only_data_and_licence(home, mirrors, capsys):
    asked = mirrors("/good", "/missing")
    for _ in range(2):
        assert find_data(levels=["elsewhere"], download=True).levels() == ["demo1"]
    assert asked == ["/good"]
    assert files_in(home / "cache") == INSTALLED
    assert "100%" in capsys.readouterr().err


def test_an_install_that_has_the_level_spares_the_download(home, mirrors):
    asked = mirrors("/good")
    install(home / "debian", "base1")
    assert find_data(levels=["base1"], download=True).levels() == ["base1"]
    assert not asked


def test_each_faulty_mirror_gives_way_to_the_next(home, mirrors):
    asked = mirrors("/missing", "/cut", "/altered", "/good")
    demo.install_demo()
    assert asked == ["/missing", "/cut", "/altered", "/good"]
    assert files_in(home / "cache") == INSTALLED


def test_when_all_mirrors_fail_each_is_named_and_nothing_is_left(home, mirrors):
    mirrors("/missing", "/altered")
    story = r"(?s)/missing: .*404.*/altered: .*wrong checksum.*--installer"
    with pytest.raises(DataNotFoundError, match=story):
        demo.install_demo()
    assert not files_in(home / "cache")


def test_a_silent_mirror_is_given_up(mirrors, monkeypatch):
    mirrors("/silent")
    monkeypatch.setattr(demo, "TIMEOUT", 0.05)
    with pytest.raises(DataNotFoundError, match="timed out"):
        demo.install_demo()


def test_installs_that_start_together_download_once(home, mirrors):
    asked = mirrors("/good")
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(demo.install_demo, [None] * 4)) == {home / "cache/demo"}
    assert asked == ["/good"]
    assert files_in(home / "cache") == INSTALLED


def test_an_interrupted_install_is_never_seen(home, monkeypatch):
    read = zipfile.ZipFile.read

    def interrupt_at_the_end(archive, member):
        assert not demo.demo_folder().exists()
        if "license" in member.filename:
            raise KeyboardInterrupt
        return read(archive, member)

    monkeypatch.setattr(zipfile.ZipFile, "read", interrupt_at_the_end)
    with pytest.raises(KeyboardInterrupt):
        demo.install_demo(put(home / "demo.exe", INSTALLER))
    assert not files_in(home / "cache")


@pytest.mark.parametrize("remains", ["demo.part/demo/baseq2/half.pak", "demo/license.txt"])
def test_what_a_killed_run_or_a_cleaner_left_is_replaced(home, mirrors, remains):
    mirrors("/good")
    put(home / "cache" / remains)
    assert find_data(download=True).levels() == ["demo1"]
    assert files_in(home / "cache") == INSTALLED


def test_an_installer_on_disk_must_be_the_right_one(home):
    with pytest.raises(FormatError, match=r"demo\.exe: this is not .*SHA-256"):
        demo.install_demo(put(home / "demo.exe", INSTALLER[:-1]))
    with pytest.raises(DataNotFoundError, match=r"gone\.exe does not exist"):
        demo.install_demo(home / "gone.exe")
    assert not files_in(home / "cache")


def test_an_unusable_cache_is_reported_before_any_download(home, mirrors):
    asked = mirrors("/good")
    put(home / "cache")
    with pytest.raises(Q2GymError, match="Set Q2GYM_CACHE"):
        demo.install_demo()
    assert not asked
