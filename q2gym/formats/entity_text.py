"""A map's entities: blocks of keys and values in braces."""

import re
from collections.abc import Iterator

from ..errors import FormatError

Block = dict[str, str]

MAX_TOKEN = 128  # the original drops what follows
TOKEN = re.compile(r'//[^\r\n]*|"[^"]*"?|[{}]|[^\0- \s\ufeff{}]+')
LINE_END = re.compile(r"\r\n?|\n")
# Signs of another syntax, or of a word processor. As bare words they would shift keys and values.
WRONG_QUOTES, SEPARATORS = "'‘’“”„«»", ":=,;"
INTEGER = re.compile(r"\s*[-+]?\d{1,18}", re.ASCII)
DECIMAL = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
LARGEST = 1e9  # numbers are clamped to this, so that nothing computed from them overflows


def parse_entities(name: str, text: str) -> list[Block]:
    """Keys come out in lower case, in the order of their last mention."""
    blocks: list[Block] = []
    tokens = _tokens(name, text)
    for token, start in tokens:
        if token != "{":
            raise _error(name, text, start, f"expected {{ to start an entity, not {token[:40]}")
        blocks.append(_parse_block(name, text, tokens, start))
    return blocks


def integer_of(value: str) -> int:
    """The leading integer, or 0."""
    match = INTEGER.match(value)
    return max(-(2**31), min(int(match[0]), 2**31 - 1)) if match else 0


def decimal_of(value: str) -> float:
    """The leading number, or 0."""
    match = DECIMAL.match(value)
    return max(-LARGEST, min(float(match[0]), LARGEST)) if match else 0.0


def vector_of(value: str) -> tuple[float, float, float]:
    x, y, z, *_ = (*map(decimal_of, value.split()[:3]), 0.0, 0.0, 0.0)
    return x, y, z


def string_of(value: str) -> str:
    """A backslash and `n` is a newline, and a backslash and anything else is one backslash."""
    return re.sub(r"\\(.)", lambda match: "\n" if match[1] == "n" else "\\", value, flags=re.DOTALL)


def _parse_block(name: str, text: str, tokens: Iterator[tuple[str, int]], start: int) -> Block:
    block: Block = {}
    for key, position in tokens:
        if key == "}":
            return block
        if key == "{":
            break
        value, _ = next(tokens, ("}", 0))
        if value in ("{", "}"):
            raise _error(name, text, position, f"the key {key[:40]} has no value")
        key = _unquote(key).lower()
        block.pop(key, None)
        block[key] = _unquote(value)
    raise _error(name, text, start, "this entity has no closing }")


def _tokens(name: str, text: str) -> Iterator[tuple[str, int]]:
    for match in TOKEN.finditer(text):
        token = match[0]
        if problem := _typing_mistake(token, following=text[match.end() : match.end() + 1]):
            raise _error(name, text, match.start(), problem)
        if not token.startswith("//"):
            yield token, match.start()


def _typing_mistake(token: str, following: str) -> str | None:
    if token[0] in WRONG_QUOTES:
        return f'{token[:40]} needs plain quotation marks: "'
    if token[0] in SEPARATORS:
        return f'remove the {token[0]}: keys and values are written "key" "value"'
    if token[0] == '"':
        runs_into_next_key = LINE_END.search(token) and following.isalnum()
        if len(token) == 1 or token[-1] != '"' or runs_into_next_key:
            return "this quotation mark is never closed"
    elif token[-1] == '"' and not token.startswith("//"):
        return f"{token[:40]} has no opening quotation mark"
    return None


def _unquote(token: str) -> str:
    return (token[1:-1] if token[0] == '"' else token)[:MAX_TOKEN]


def _error(name: str, text: str, position: int, problem: str) -> FormatError:
    line = len(LINE_END.findall(text, 0, position)) + 1
    return FormatError(f"{name}: line {line} of the entities: {problem}")
