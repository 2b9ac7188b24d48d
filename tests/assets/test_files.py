import re
from random import Random

import pytest

from q2gym import DataNotFoundError, FormatError
from q2gym.assets import GameData, files
from tests.formats.samples import mutated, pak, zipped

from .machine import put

FILES = {"Maps/One.BSP": b"one" * 9, "textures/e1u1/Wall.wal": b"wall", "empty.cfg": b""}
ARCHIVES = {"pak0.pak": pak(FILES), "extra.pkz": zipped(FILES)}


@pytest.fixture(params=["loose", *ARCHIVES])
def data(request, tmp_path):
    stored = (
        {request.param.upper(): ARCHIVES[request.param]} if request.param in ARCHIVES else FILES
    )
    for name, content in stored.items():
        put(tmp_path / "baseq2" / name, content)
    return GameData([tmp_path / "baseq2"])


@pytest.mark.parametrize("name", ["maps/one.bsp", "MAPS\\ONE.bsp", "textures/../maps//one.bsp"])
def test_names_ignore_case_and_spelling(data, name):
    description, content = data.read(name)
    assert content == b"one" * 9
    assert "One.BSP" in description


def test_levels_and_names_are_listed(data):
    assert data.levels() == ["one"]
    assert data.names(r"textures/.*") == ["textures/e1u1/wall.wal"]
    assert data.read("empty.cfg")[1] == b""


def test_no_name_leads_out_of_the_data(data, tmp_path):
    for name in ("../outside.txt", str(put(tmp_path / "outside.txt"))):
        with pytest.raises(DataNotFoundError, match=r"outside\.txt is not in .*baseq2"):
            data.read(name)


def test_search_order(tmp_path):
    order = ["mod/a", "base/zoo.pkz", "base/pak10.pak", "base/PAK2.PAK", "base/pak0.pak", "base/a"]
    for name in order:
        pack = {"pak": pak, "pkz": zipped}.get(name[-3:].lower(), lambda files: files["a"])
        put(tmp_path / name, pack({"a": name.encode()}))
    for name in order:
        assert GameData([tmp_path / "mod", tmp_path / "base"]).read("a")[1] == name.encode()
        (tmp_path / name).unlink()


def test_within_a_pak_the_first_of_a_name_wins(tmp_path):
    path = put(tmp_path / "pak0.pak", pak({"A": b"first", "a": b"second"}))
    assert GameData([path]).read("a")[1] == b"first"


def test_the_litter_of_macos_is_no_archive(tmp_path):
    put(tmp_path / "pak0.pak", pak(FILES))
    put(tmp_path / "._pak0.pak", b"\0\5\26\7")
    assert GameData([tmp_path]).levels() == ["one"]


def test_links_are_followed_and_may_loop_or_be_broken(tmp_path):
    put(tmp_path / "elsewhere/one.bsp")
    (tmp_path / "baseq2").mkdir()
    (tmp_path / "baseq2/maps").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/up").symlink_to(tmp_path / "baseq2")
    (tmp_path / "elsewhere/two.bsp").symlink_to(tmp_path / "gone")
    data = GameData([tmp_path / "baseq2"])
    assert data.levels() == ["one", "two"]
    for use in (data.member("maps/two.bsp").read, data.member("maps/two.bsp").stamp):
        with pytest.raises(DataNotFoundError, match=r"two\.bsp"):
            use()


def test_a_huge_file_is_refused(data, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_SIZE", 5)
    with pytest.raises(FormatError, match=r"One\.BSP.*at most"):
        data.read("maps/one.bsp")


def test_a_stamp_changes_with_its_file(data):
    before, path = data.stamp(["maps/one.bsp"]), data.member("maps/one.bsp").path
    path.write_bytes(path.read_bytes() + b"more")
    assert data.stamp(["maps/one.bsp"]) != before


def test_a_pak_that_shrinks_while_in_use_is_noticed(tmp_path):
    data = GameData([put(tmp_path / "pak0.pak", pak(FILES))])
    put(tmp_path / "pak0.pak", pak(FILES)[:20])
    with pytest.raises(FormatError, match=r"pak0\.pak.*truncated"):
        data.read("maps/one.bsp")


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_truncated_or_foreign_archive_is_refused(tmp_path, name):
    truncated = [ARCHIVES[name][:length] for length in range(0, len(ARCHIVES[name]), 7)]
    for content in (*truncated, b"<html>Not found</html>"):
        with pytest.raises(FormatError, match=re.escape(str(put(tmp_path / name, content)))):
            GameData([tmp_path])


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_mutated_archive_is_read_or_refused(tmp_path, name):
    random, refused, tries = Random(name), 0, 500
    for _ in range(tries):
        path = put(tmp_path / name, mutated(ARCHIVES[name], random))
        try:
            data = GameData([path])
            for member in data.names(".*"):
                data.read(member)
        except FormatError as error:
            assert str(path) in str(error)
            refused += 1
    assert 0 < refused < tries
