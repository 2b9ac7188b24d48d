"""In compiled code a `str` is a 64-bit hash, the same in every process. The text is kept here."""

import hashlib
from functools import cache

_TEXTS = {0: ""}


@cache
def id_of(text: str) -> int:
    """The number that stands for `text`. The empty string is 0, so zeroed memory holds it."""
    if not text:
        return 0
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    number = int.from_bytes(digest, "little") >> 1
    _TEXTS[number] = text
    return number


def text_of(number: int) -> str:
    """The text behind an id that this process has made, or a placeholder for any other."""
    return _TEXTS.get(number, f"<text {number:x}>")
