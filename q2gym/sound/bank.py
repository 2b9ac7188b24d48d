"""Every sound that can be played, at one rate, as rules see it."""

from ..jit import Array, Long, Short, Struct, inline

FRAME = 100  # milliseconds
NO_LOOP = -1


class Clip(Struct):
    key: Long  # `key_of` its name; 0 in an empty row
    first: Long  # sample
    length: int
    loop_start: int  # or `NO_LOOP`
    is_ours: bool


class Bank(Struct):
    rate: int  # samples per second, a multiple of 10
    clips: Array[Clip]  # a hash table, whose size is a power of two
    given: Array[Short]  # the samples of the game data
    ours: Array[Short]  # and those that are built in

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
