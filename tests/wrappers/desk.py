"""A person at SDL's dummy display, with a clock that runs only while the window sleeps."""

from heapq import heappop, heappush
from itertools import count

from q2gym.media.window import load_pygame
from q2gym.wrappers.bindings import KEYS

pygame = load_pygame()


class Desk:
    def __init__(self):
        self.now, self.pictures = 0.0, []
        self._plans, self._order = [], count()

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        assert self.now < 60, "nothing ends the game"
        self.pictures.append(pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1))
        while self._plans and self._plans[0][0] <= self.now:
            pygame.event.post(heappop(self._plans)[2])

    def send(self, at, kind, **details):
        heappush(self._plans, (at, next(self._order), pygame.event.Event(kind, details)))

    def press(self, key, at, seconds=0):
        code = KEYS[key]
        if code < 0:
            self.send(at, pygame.MOUSEBUTTONDOWN, button=-code)
            self.send(at + seconds, pygame.MOUSEBUTTONUP, button=-code)
        else:
            self.send(at, pygame.KEYDOWN, scancode=code)
            self.send(at + seconds, pygame.KEYUP, scancode=code)

    def move_mouse(self, right, down, at):
        self.send(at, pygame.MOUSEMOTION, rel=(right, down))
