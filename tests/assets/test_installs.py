import os

import pytest

from q2gym import DataNotFoundError, FormatError
from q2gym.assets import find_data

from .machine import install, put

pytestmark = pytest.mark.usefixtures("home")

USUAL = [  # in order of preference
    "cache/demo",
    ".local/share/Steam/steamapps/common/Quake 2",
    ".local/share/Steam/steamapps/common/Quake 2/rerelease",
    ".steam/steam/SteamApps/common/quake 2",
    "Library/Application Support/Steam/steamapps/common/Quake 2",
    "gog/Quake 2",
    "gog/Quake II Enhanced",
    "debian",
    ".yq2",
    ".local/share/YamagiQ2",
]


def test_without_data_the_error_gives_the_command(home):
    with pytest.raises(DataNotFoundError, match=r"No Quake II game data.*`q2gym data fetch`"):
        find_data()
    assert not list(home.iterdir())


def test_the_argument_beats_the_variable_which_beats_installs(home, monkeypatch):
    install(home / "cache/demo", "cached")
    monkeypatch.setenv("Q2GYM_DATA", str(install(home / "variable", "variable")))
    assert find_data(install(home / "argument", "argument")).levels() == ["argument"]
    assert find_data(levels=["cached"]).levels() == ["variable"]
    monkeypatch.setenv("Q2GYM_DATA", "")
    assert find_data().levels() == ["cached"]


def test_usual_folders_are_tried_in_order(home):
    for folder in USUAL:
        install(home / folder, "base1")
    for folder in USUAL:
        assert find_data().sources == (home / folder / "baseq2",)
        (home / folder / "baseq2/pak0.pak").unlink()


def test_further_steam_libraries_are_searched(home):
    install(home / "second disk/steamapps/common/Quake 2", "base1")
    listing = f'"0" {{ "path" "{home}/gone" }}\n"1" {{\n\t"path"\t\t"{home}/second disk"\n}}'
    put(home / ".steam/steam/steamapps/libraryfolders.vdf", listing.encode())
    assert find_data().levels() == ["base1"]


def test_an_install_without_the_level_is_passed_over(home):
    install(home / "cache/demo", "demo1")
    install(home / "debian", "q2dm1")
    assert find_data(levels=["q2dm1"]).levels() == ["q2dm1"]
    assert find_data(levels=["nowhere"]).levels() == ["demo1"]


def test_a_damaged_install_matters_only_when_it_is_needed(home):
    install(home / "cache/demo", "demo1")
    put(home / "debian/baseq2/pak0.pak", b"PACK")
    assert find_data(levels=["demo1"]).levels() == ["demo1"]
    with pytest.raises(FormatError, match=r"debian.*pak0\.pak"):
        find_data(levels=["q2dm1"])


@pytest.mark.parametrize("name", ["~/q2", "q2/", "q2/BASEQ2", "q2/BASEQ2/pak0.pak"])
def test_data_is_named_by_its_parent_itself_or_a_pak(home, monkeypatch, name):
    (install(home / "q2", "base1") / "baseq2").rename(home / "q2/BASEQ2")
    monkeypatch.chdir(home)
    data = find_data(name)
    monkeypatch.chdir(home / "q2")
    assert data.read("maps/base1.bsp")[1] == b"map"


def test_a_mod_lies_over_the_baseq2_beside_it(home):
    install(home, "base1", "base2")
    put(home / "ctf/maps/base1.bsp", b"changed")
    data = find_data(home / "ctf")
    assert [data.read(f"maps/base{k}.bsp")[1] for k in (1, 2)] == [b"changed", b"map"]


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("gone", "does not exist"),
        ("~nobody-at-all/q2", "does not exist"),
        pytest.param("long" * 100, "does not exist", id="long"),
        ("empty", "holds no Quake II game data"),
        ("empty/baseq2", "holds no Quake II game data"),
    ],
)
def test_a_wrong_name_is_reported_and_nothing_else_is_tried(home, monkeypatch, name, problem):
    install(home / "debian", "base1")
    (home / "empty/baseq2").mkdir(parents=True)
    monkeypatch.chdir(home)
    with pytest.raises(DataNotFoundError, match=f"^data is .*{problem}"):
        find_data(name)
    monkeypatch.setenv("Q2GYM_DATA", name)
    with pytest.raises(DataNotFoundError, match=f"^Q2GYM_DATA is .*{problem}"):
        find_data(download=True)


def test_data_is_listed_once_and_again_when_it_changes(home):
    maps = put(install(home, "one") / "baseq2/maps/two.bsp").parent
    os.utime(maps, (0, 0))  # as if it were old: some clocks are coarse
    assert find_data(home) is find_data(home)
    put(maps / "three.bsp")
    assert find_data(home).levels() == ["one", "three", "two"]
    install(home, "four", "five")
    assert find_data(home).levels() == ["five", "four", "three", "two"]
