import pytest
from click.testing import CliRunner

from q2gym.assets import demo
from q2gym.cli import main
from tests.assets.machine import INSTALLER, install, put

pytestmark = pytest.mark.usefixtures("home")


def run(*arguments, answer=""):
    result = CliRunner().invoke(
        main, ["data", *map(str, arguments)], answer, catch_exceptions=False
    )
    return result.exit_code, result.output


def test_without_data_it_says_how_to_get_some():
    status, output = run()
    assert status == 1
    assert "`q2gym data fetch`" in output


def test_it_says_what_is_used_and_what_else_was_found(home, monkeypatch):
    install(home / "gog/Quake 2", "base1", "base2")
    put(home / "debian/baseq2/pak0.pak", b"junk")
    status, output = run()
    assert status == 0
    assert output.startswith(f"Using GOG: {home / 'gog/Quake 2/baseq2'}\n  levels: base1 base2\n")
    assert "Also found Debian, which is unusable" in output
    assert "Also found GOG" not in output
    monkeypatch.setenv("Q2GYM_DATA", str(install(home / "mine", "arena")))
    _, output = run()
    assert output.startswith(f"Using Q2GYM_DATA: {home / 'mine/baseq2'}\n  levels: arena\n")
    assert "Also found GOG" in output


@pytest.mark.parametrize("answer", ["n\n", "\n", "", "maybe\n"])
def test_without_a_yes_nothing_is_fetched(home, mirrors, answer):
    asked = mirrors("/good")
    status, output = run("fetch", answer=answer)
    assert status == 1
    assert output.index("non-commercial") < output.index("accept the licence?")
    assert "--accept-licence" in output
    assert not asked
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("options", "answer"), [([], "y\n"), (["--accept-licence"], ""), (["--accept-license"], "")]
)
def test_with_consent_the_licence_is_shown_and_the_demo_fetched_once(mirrors, options, answer):
    asked = mirrors("/good")
    status, output = run("fetch", *options, answer=answer)
    assert status == 0
    assert output.index("non-commercial") < output.index("levels: demo1")
    assert run("fetch")[0] == 0
    assert asked == ["/good"]
    assert run()[1].startswith("Using downloaded demo")


def test_a_bad_download_is_an_error_without_a_traceback(mirrors):
    mirrors("/altered")
    status, output = run("fetch", "--accept-licence")
    assert status == 1
    assert "wrong checksum" in output
    assert not demo.demo_folder().exists()


def test_an_installer_on_disk_shows_its_whole_licence_and_needs_no_mirror(home, mirrors):
    asked = mirrors("/good")
    status, output = run("fetch", "--installer", put(home / "demo.exe", INSTALLER), answer="y\n")
    assert status == 0
    assert "The whole agreement.\nIn two lines." in output
    assert demo.is_installed()
    assert (home / "demo.exe").exists()
    assert not asked


def test_a_wrong_installer_is_refused_before_the_question(home):
    status, output = run("fetch", "--installer", put(home / "other.exe", b"MZ"))
    assert status == 1
    assert "other.exe: this is not" in output
    assert "licence?" not in output


def test_fetch_tells_when_the_variable_hides_the_demo(mirrors, monkeypatch):
    mirrors("/good")
    monkeypatch.setenv("Q2GYM_DATA", "elsewhere")
    assert "Q2GYM_DATA is 'elsewhere', which takes precedence" in run("fetch", answer="y\n")[1]
