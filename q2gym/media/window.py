"""A window, through pygame, which is imported only when one opens."""

from __future__ import annotations

import os
import time
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..errors import Q2GymError
from .films import Frame

if TYPE_CHECKING:
    from pygame.event import Event

DEFAULT_SIZE, DEFAULT_FPS = (960, 540), 60
SCREENLESS = "offscreen", "dummy"  # SDL's drivers of last resort


class NoWindowError(Q2GymError):
    """pygame or a display is missing."""


def load_pygame() -> ModuleType:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # or SIGTERM would only close the window
    try:
        import pygame
    except ImportError:
        raise NoWindowError('a window needs pygame-ce: run `pip install "q2gym[play]"`') from None
    return pygame


def require_display() -> ModuleType:
    """Gives pygame. A driver without a screen counts only if `SDL_VIDEODRIVER` asks for it."""
    pygame, reason = load_pygame(), "DISPLAY and WAYLAND_DISPLAY lead to none"
    try:
        pygame.display.init()
        if os.environ.get("SDL_VIDEODRIVER") or pygame.display.get_driver() not in SCREENLESS:
            return pygame
        pygame.display.quit()
    except pygame.error as error:
        reason = str(error)
    raise NoWindowError(
        f"there is no display ({reason}): use a desktop or `ssh -X`, or make a video with "
        "`q2gym record`"
    )


class Window:
    """Pictures are scaled to fit it. All of a process's windows are one and the same."""

    def __init__(
        self, size: tuple[int, int], fps: int | None = None, fullscreen: bool = False
    ) -> None:
        """`fps` defaults to the display's rate."""
        self.pygame, self._size, self._fullscreen = require_display(), size, fullscreen
        self._open()
        self._period = 1 / (fps or self.pygame.display.get_current_refresh_rate() or DEFAULT_FPS)
        self._due = time.perf_counter()
        self.frame_count = 0

    def events(self) -> list[Event]:
        self._surface()
        events: list[Event] = self.pygame.event.get()
        return events

    def show(self, frame: Frame) -> None:
        """Returns when the next frame is due."""
        pygame, surface = self.pygame, self._surface()
        picture = pygame.image.frombuffer(frame, frame.shape[1::-1], "RGB")
        place = picture.get_rect().fit(surface.get_rect())
        if place.size != picture.get_size():
            picture = pygame.transform.scale(picture, place.size)
        if place.size != surface.get_size():
            surface.fill("black")
        surface.blit(picture, place)
        pygame.display.flip()
        self.frame_count += 1
        now = time.perf_counter()
        self._due = max(self._due, now - 2 * self._period) + self._period
        time.sleep(max(self._due - now, 0))

    def hold_mouse(self, holds: bool) -> None:
        """While it is held it is hidden, and reports motion without end."""
        self.pygame.event.set_grab(holds)
        self.pygame.mouse.set_visible(not holds)

    def close(self) -> None:
        self.pygame.display.quit()

    def _open(self) -> None:
        pygame = self.pygame
        pygame.display.init()
        if pygame.display.get_driver() == "x11":  # without a GPU, OpenGL is the slower way
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_caption("q2gym")
        if self._fullscreen:
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._size, pygame.RESIZABLE)
        pygame.key.stop_text_input()  # or a held letter may bring up an input method

    def _surface(self) -> Any:
        if not self.pygame.display.get_surface():  # another environment has closed it
            self._open()
        return self.pygame.display.get_surface()
