import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from q2gym import FormatError, Game
from q2gym.formats.entity_text import decimal_of, integer_of, parse_entities, string_of, vector_of

LIGHT = {"classname": "light", "style": "3"}
QUOTABLE = st.text(st.characters(exclude_characters='"'), max_size=20)


@pytest.mark.parametrize(
    "text",
    [
        '{\n"classname" "light"\n"style" "3"\n}\n',
        '{"classname" "light" "style" "3"}',
        '{"classname""light""style""3"}',
        "{classname light style 3}",
        '{\r\n\t"ClassName"\t"light"  \r\n\t"style" "3"\r\n}\r\n\x1a\0',
        '// a "lamp {\r{\r"classname" "light" // it\'s "dim"\r"style" "3"\r}',
        '\ufeff{\xa0"classname"\xa0"light"\u3000"style" "3" }',
        '{ "style" "1" "classname" "light" "style" "3" }',
    ],
)
def test_text_is_read_however_it_was_typed(text):
    assert parse_entities("a.ent", text) == [LIGHT]
    assert parse_entities("a.ent", text + text) == [LIGHT, LIGHT]


def test_quotes_protect_braces_slashes_and_line_ends():
    text = '{ "message" "} //\n{" "target" "" }'
    assert parse_entities("a.ent", text) == [{"message": "} //\n{", "target": ""}]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('"classname" "light"', "expected {"),
        ("}", "expected {"),
        ('{ "classname" "light"', "no closing }"),
        ('{ "classname" }', "has no value"),
        ('{ "classname" "light }', "never closed"),
        ('{ "classname" light" }', "no opening quotation mark"),
        ("{ “classname” “light” }", "plain quotation marks"),
        ("{ 'classname' 'light' }", "plain quotation marks"),
        ('{ "classname": "light", "style": "3" }', "remove the :"),
        ('{ "classname"="light" }', "remove the ="),
    ],
)
def test_a_mistake_is_named_with_its_line(line, complaint, line_end):
    text = line_end.join(['{ "classname" "worldspawn" }', "", line, '{ "classname" "light" }'])
    with pytest.raises(FormatError, match=rf"^a\.ent: line 3 .*{complaint}"):
        parse_entities("a.ent", text)


@given(st.lists(st.dictionaries(QUOTABLE.map(str.lower), QUOTABLE, max_size=4), max_size=4))
def test_any_quoted_text_survives(blocks):
    bodies = (" ".join(f'"{key}" "{value}"' for key, value in each.items()) for each in blocks)
    assert parse_entities("a.ent", "".join(f"{{{body}}}" for body in bodies)) == blocks


@settings(max_examples=300)
@given(st.text('{}"/ \r\n\0\\a:“', max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        assert len(parse_entities("a.ent", text)) <= text.count("}")
    except FormatError as error:
        assert str(error).startswith("a.ent: line ")


def test_values_are_read_as_far_as_they_make_sense():
    assert [integer_of(text) for text in (" -12.9", "3x", "x3", "")] == [-12, 3, 0, 0]
    assert [decimal_of(text) for text in (".5", "-1e2s", "nan", "inf")] == [0.5, -100, 0, 0]
    assert [vector_of(text) for text in ("1  2\t3 4", "1 2")] == [(1, 2, 3), (1, 2, 0)]
    assert string_of(r"one\ntwo\\") == "one\ntwo\\"


@given(st.from_regex(r"[-+]?[0-9]{0,40}\.?[0-9]{0,3}(e[-+]?[0-9]{1,5})?", fullmatch=True))
def test_no_number_overflows(text):
    assert -(2**31) <= integer_of(text) < 2**31
    assert math.isfinite(decimal_of(text) ** 4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_game_takes_a_file_as_an_editor_saved_it(demo, tmp_path, encoding):
    text = '// Mine\r\n{"classname" "worldspawn" "message" "Café"}{"classname" "info_player_start"}'
    (tmp_path / "mine.ent").write_bytes(text.encode(encoding))
    with Game("demo1") as game:
        game.replace_entities(tmp_path / "mine.ent")
        assert game.title == "Café"
        assert not game.entities("monster_*")
