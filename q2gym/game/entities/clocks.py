"""Timers, and clocks that show on a row of brush digits."""

from ...jit import Double, double, inline, rule
from ..classes import entity_class
from ..firing import fire_path_target, fire_targets
from ..slots import Team, first_named, free
from ..state import Entity
from .movers import become_brush

STARTS_ON = 1  # of a timer
COUNTS_UP, COUNTS_DOWN, STARTS_OFF, REUSABLE = 1, 2, 4, 8  # of a clock
ZERO_DIGIT, MINUS, COLON, SPACE = b"0-: "
MINUS_FRAME, COLON_FRAME, BLANK_FRAME = 10, 11, 12


@entity_class("func_timer")
def timer(self: Entity) -> None:
    """wait (1), random, delay, pausetime. Quirk: `delay` postpones every firing too."""
    world = self.world
    self.wait, self.hidden, self.use, self.think = self.wait or 1, True, _toggle_timer, _tick
    if self.random >= self.wait:
        self.random = double(self.wait) - 0.1
    if self.has(STARTS_ON):
        start = double(world.time) + 1 + world.keys.pausetime + self.delay + self.wait
        self.activator, self.think_time = self, start + _jitter(self)


@rule
def _toggle_timer(self: Entity, user: Entity, activator: Entity) -> None:
    self.activator = activator
    if self.think_time:
        self.think_time = 0
    elif self.delay:
        self.think_time = self.world.after(self.delay)
    else:
        _tick(self)


@rule
def _tick(self: Entity) -> None:
    fire_targets(self, self.activator)
    self.think_time = self.world.time + self.wait + _jitter(self)


@inline
def _jitter(self: Entity) -> Double:
    return self.world.signed() * self.random


@entity_class("func_clock")
def clock(self: Entity) -> None:
    """target (a `target_string`), count, style, pathtarget. Its counter is its `health`.

    The original shows the time of day if it counts neither way. This shows the level's time.
    """
    if not self.target or (self.has(COUNTS_DOWN) and not self.count):
        free(self)
        return
    if self.has(COUNTS_UP):
        self.count = self.count or 3600
    _reset(self)
    self.think = _run_clock
    if self.has(STARTS_OFF):
        self.use = _start_clock
    else:
        self.think_time = self.world.after(1)


@inline
def _reset(self: Entity) -> None:
    self.activator, self.health = self.world.nobody, 0 if self.has(COUNTS_UP) else self.count


@rule
def _start_clock(self: Entity, user: Entity, activator: Entity) -> None:
    if not self.has(REUSABLE):
        self.use = None
    if not self.activator:
        self.activator = activator
        _run_clock(self)


@rule
def _run_clock(self: Entity) -> None:
    self.partner = display = self.partner or first_named(self.world, self.target)
    if not display:
        return
    if self.has(COUNTS_UP | COUNTS_DOWN):
        _write_time(display, self.health, self.style)
        self.health += 1 if self.has(COUNTS_UP) else -1
    else:
        _write_time(display, int(self.world.time), 2)
    if display.use:
        display.use(display, self, self)
    if self.health > self.count if self.has(COUNTS_UP) else self.health < 0:
        self.message = ""
        fire_path_target(self, self.activator)
        if not self.has(REUSABLE):
            return
        _reset(self)
        if self.has(STARTS_OFF):
            return
    self.think_time = self.world.after(1)


@rule
def _write_time(display: Entity, seconds: int, colons: int) -> None:
    """As seconds, minutes:seconds or hours:minutes:seconds."""
    text, colons = display.spelling, min(max(colons, 0), 2)
    unit = (1, 60, 3600)[colons]
    lead, width = min(max(seconds, 0) // unit, 99999), 2
    while lead >= (100, 1000, 10000, 100000)[width - 2]:
        width += 1
    text.clear()
    for place in range(width - 1, -1, -1):
        text[place] = ZERO_DIGIT + lead % 10 if lead or place == width - 1 else SPACE
        lead //= 10
    for at in range(width, width + 3 * colons, 3):
        unit //= 60
        part = seconds // unit % 60
        text[at], text[at + 1], text[at + 2] = (
            COLON,
            ZERO_DIGIT + part // 10,
            ZERO_DIGIT + part % 10,
        )


@entity_class("target_character", brush=True)
def character(self: Entity) -> None:
    """`count` is its place, from 1, in the string of its `team`."""
    become_brush(self)
    self.frame = BLANK_FRAME


@entity_class("target_string")
def string(self: Entity) -> None:
    """When used, it shows its `message` on the characters of its `team`."""
    self.use = _show_string


@rule
def _show_string(self: Entity, user: Entity, activator: Entity) -> None:
    for member in Team(self.leader):
        if member.count:
            letter = (
                self.spelling[member.count - 1] if 0 < member.count <= len(self.spelling) else 0
            )
            if 0 <= letter - ZERO_DIGIT <= 9:
                member.frame = letter - ZERO_DIGIT
            elif letter in (MINUS, COLON):
                member.frame = MINUS_FRAME if letter == MINUS else COLON_FRAME
            else:
                member.frame = BLANK_FRAME
