import pytest

from q2gym.storage import atomic_file, cache_folder, claim


def test_the_cache_is_where_the_user_says(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("Q2GYM_CACHE", "~/mine")
    assert cache_folder() == tmp_path / "mine"
    monkeypatch.setenv("Q2GYM_CACHE", "")
    assert "q2gym" in cache_folder().parts
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["file", pytest.param("n" * 250, id="long")])
def test_a_file_appears_only_when_it_is_complete(tmp_path, name):
    path = tmp_path / "new" / name
    with atomic_file(path) as file:
        file.write(b"whole")
        file.flush()
        assert not path.exists()
    assert path.read_bytes() == b"whole"
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), atomic_file(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_two_writers_do_not_mix(tmp_path):
    with atomic_file(tmp_path / "file") as last, atomic_file(tmp_path / "file") as first:
        last.write(b"last")
        first.write(b"the first")
    assert (tmp_path / "file").read_bytes() == b"last"


def test_a_claim_has_one_holder_at_a_time(tmp_path):
    path = tmp_path / "new/work.lock"
    with claim(path, 0) as first, claim(path, 0) as second:
        assert (first, second) == (True, False)
    with claim(path, 0) as later:
        assert later


def test_work_goes_on_unclaimed_where_no_lock_can_be_made(tmp_path):
    (tmp_path / "file").touch()
    with claim(tmp_path / "file/work.lock", 0) as claimed:
        assert not claimed


def test_an_error_in_claimed_work_is_not_swallowed(tmp_path):
    with pytest.raises(OSError, match="full"), claim(tmp_path / "work.lock", 0):
        raise OSError("the disk is full")
