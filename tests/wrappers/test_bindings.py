import pytest
from hypothesis import given
from hypothesis import strategies as st

from q2gym import FormatError
from q2gym.wrappers.bindings import COMMANDS, KEYS, SETTINGS, Bindings, read_bindings

from .desk import pygame

SAMPLE = """\
// mine
bind e +forward
bind ' use super shotgun  # close up
unbind w
set sensitivity 4.5
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "keys.cfg").write_bytes(text.encode(encoding))
        return read_bindings(path)

    return read


def test_a_file_changes_the_defaults(read):
    commands, settings = (own := read(SAMPLE)).commands, own.settings
    assert (commands["e"], commands["'"], commands["s"]) == (
        "+forward",
        "use super shotgun",
        "+back",
    )
    assert "w" not in commands
    assert (settings["sensitivity"], settings["fov"]) == (4.5, 90)
    assert read("unbindall\nbind \\ quit").commands == {"\\": "quit"}


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        "\ufeff" + SAMPLE,
        SAMPLE.upper(),
        SAMPLE.replace(" ", "\t"),
        SAMPLE.replace(" ", " \xa0 ").replace("\n", " \n\n  "),
        SAMPLE.replace("use super shotgun", '"use Super Shotgun"').replace("4.5", '"4.5"'),
        SAMPLE.replace("set ", "").strip(),
    ],
)
def test_it_may_be_typed_in_other_ways(read, text):
    assert read(text) == read(SAMPLE)


def test_only_comments_may_be_in_another_encoding(read):
    assert read("// für mich\n" + SAMPLE, "cp1252") == read(SAMPLE)
    with pytest.raises(FormatError, match="not UTF-8"):
        read(SAMPLE, "utf-16")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("bind spase +moveup", "did you mean 'space'"),
        ("bind w forward", r"did you mean '\+forward'"),
        ("bind w", "none of `bind KEY COMMAND`"),
        ('bind w "+forward', "closing quotation"),
        ("set sensitivty 3", "did you mean 'sensitivity'"),
        ("set sensitivity 2,5", "a point for decimals, not '2,5'"),
        ("set fov nan", "from 10 to 170"),
        ("set always_run 0.5", "0 or 1"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, line, complaint):
    with pytest.raises(FormatError, match=rf"keys\.cfg, line 6: .*{complaint}"):
        read(SAMPLE + line)


@given(st.dictionaries(st.sampled_from(list(KEYS)), st.sampled_from(COMMANDS)))
def test_what_is_printed_reads_back(commands):
    bindings, again = Bindings(commands, {"fov": 100.5}), Bindings()
    for line in str(bindings).splitlines():
        again.obey(line)
    assert again == bindings


@given(st.lists(st.sampled_from(["bind", "set", "unbind", '"', *SETTINGS, "w"]) | st.text()))
def test_any_line_is_obeyed_or_refused(words):
    bindings = read_bindings()
    try:
        bindings.obey(" ".join(words))
    except ValueError:
        assert bindings == read_bindings()
    assert bindings.commands.keys() <= KEYS.keys() and bindings.settings.keys() == SETTINGS.keys()


def test_keys_have_sdls_scancodes():
    names = {"w": "W", "0": "0", "space": "SPACE", "\\": "BACKSLASH", "/": "SLASH", "f12": "F12"}
    names |= {"pgdn": "PAGEDOWN", "uparrow": "UP", "kp_del": "KP_PERIOD", "alt": "LALT"}
    for ours, its in names.items():
        assert KEYS[ours] == getattr(pygame, f"KSCAN_{its}")
    assert (KEYS["mouse2"], KEYS["mwheelup"]) == (-pygame.BUTTON_RIGHT, -pygame.BUTTON_WHEELUP)
