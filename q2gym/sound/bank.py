"""Every sound that can be played, at one rate, as rules see it."""

from ..jit import Array, Long, Short, Struct, inline

FRAME = 100  # milliseconds
NO_LOOP = -1


class Clip(Struct):
    key: Long  # `key_of` its name; 0 in an empty row
    first: Long  # in `Bank.samples`
    length: int
    loop_start: int  # or `NO_LOOP`


class Bank(Struct):
    rate: int  # samples per second, a multiple of 10
    clips: Array[Clip]  # a hash table, whose size is a power of two
    samples: Array[Short]

    @inline
    def clip(self, key: Long) -> Clip:
        """A sound that is missing has no length."""
        place = key
        while (clip := self.clips[place & (len(self.clips) - 1)]).key and clip.key != key:
            place += 1
        return clip

    @inline
    def samples_in(self, milliseconds: Long) -> Long:
        return milliseconds * self.rate // 1000
