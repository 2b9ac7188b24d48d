"""What is drawn over the view. It is laid out for 320 × 240, and scaled with the picture."""

from ..game.state import Entity, Hand, Screen
from ..jit import inline, rule
from ..render.stamps import GLYPH, Pen
from .lettering import Style, row_count, write
from .messages import add_centre_print, add_obituaries, add_prints
from .screens import draw_help, draw_inventory, draw_scoreboard
from .stage import Overlay, Stage
from .texts import DIGITS, MINUS, SPACE, Line

WIDTH, HEIGHT = 320, 240
DIGIT_WIDTH, SCORE_WIDTH = 16, 50
LOW_HEALTH, LOW_AMMO = 25, 5
LOST_HEALTH, LOST_ARMOR = 1, 2  # bits of `Status.flashes`
NUMERALS = tuple(f"num_{digit}" for digit in (*range(10), "minus"))
RED_NUMERALS = tuple(f"a{name}" for name in NUMERALS)
CROSSHAIR = "ch1"
PANELS = "field_3", "i_help", "score_plate", "tag1", "tag2", "help", "inventory"
PICTURE_NAMES = *NUMERALS, *RED_NUMERALS, *PANELS


def layout_scale(width: int, height: int) -> float:
    """Whole if it enlarges, which keeps the pictures sharp."""
    scale = min(width / WIDTH, height / HEIGHT)
    return scale if scale < 1 else int(scale)


def lettering_scale(width: int, height: int) -> float:
    """Messages and the crosshair shrink less than the rest, or nothing of them would be left."""
    scale = layout_scale(width, height)
    return scale if scale >= 1 else min(round(1.5 * scale * GLYPH + 0.01), GLYPH) / GLYPH or scale


@rule
def draw_overlays(stage: Stage, viewer: Entity, is_own_view: bool) -> None:
    canvas, overlays, screen = stage.canvas, stage.overlays, viewer.player.screen
    is_playing = not viewer.world.ended_at
    if Overlay.CROSSHAIR in overlays and is_own_view and is_playing and not viewer.dead:
        centre = Pen(canvas.width / 2, canvas.height / 2)
        centre.picture(canvas, stage.lettering, CROSSHAIR, -GLYPH / 2, -GLYPH / 2)
    if Overlay.STATUS_BAR in overlays and is_playing:
        _draw_status_bar(stage, viewer)
    _draw_messages(stage, viewer)
    scale = stage.album.scale
    pen = Pen((canvas.width - WIDTH * scale) / 2, (canvas.height - HEIGHT * scale) / 2)
    if Overlay.SCOREBOARD in overlays and screen == Screen.SCORES:
        draw_scoreboard(stage, pen, viewer)
    elif Overlay.HELP in overlays and screen == Screen.HELP:
        draw_help(stage, pen, viewer.world)
    elif Overlay.INVENTORY in overlays and screen == Screen.INVENTORY:
        draw_inventory(stage, pen, viewer)


@rule
def _draw_status_bar(stage: Stage, viewer: Entity) -> None:
    """Its y runs up from the bottom, as negative numbers."""
    canvas, album, world, player = stage.canvas, stage.album, viewer.world, viewer.player
    pen, line = Pen((canvas.width - WIDTH * album.scale) / 2, canvas.height), Line()
    if player.spectating:
        line.add(stage.phrasebook, "SPECTATOR MODE")
        write(canvas, album, pen, line, 0, -58, Style.ALTERNATE)
        if not player.chased:
            return
        viewer, player = player.chased, player.chased.player
        line.add_format(stage.phrasebook, "Chasing {subject}", player.carried.profile.name, "", 0)
        write(canvas, album, pen, line, 0, -68)
    _draw_supplies(stage, pen, viewer)
    if player.last_pickup and world.time <= player.last_pickup_until:
        pen.picture(canvas, album, player.last_pickup.icon, 0, -50)
        line.add(stage.phrasebook, player.last_pickup.name)
        write(canvas, album, pen, line, 26, -42)
    if player.status.timer_icon:
        _draw_number(stage, pen, player.status.timer, 246 if world.deathmatch else 262, -50, 2)
        pen.picture(canvas, album, player.status.timer_icon, 296, -50)
    if player.carried.help_alert and world.frame & 8:
        pen.picture(canvas, album, "i_help", 148, -50)
    elif stage.hides_weapon or player.carried.profile.hand == Hand.CENTRE:
        pen.picture(canvas, album, player.carried.weapon.icon, 148, -50)
    if world.deathmatch:
        _draw_number(stage, Pen(canvas.width, 0), player.score, -SCORE_WIDTH, 2, 3)


@rule
def _draw_supplies(stage: Stage, pen: Pen, viewer: Entity) -> None:
    canvas, album, status, health = stage.canvas, stage.album, viewer.player.status, viewer.health
    blinks = viewer.world.frame & 4 != 0
    if status.flashes & LOST_HEALTH:
        pen.picture(canvas, album, "field_3", 0, -24)
    _draw_number(stage, pen, health, 0, -24, 3, health <= 0 or (health <= LOW_HEALTH and blinks))
    pen.picture(canvas, album, "i_health", 50, -24)
    if status.ammo_icon:
        _draw_number(stage, pen, status.ammo, 100, -24, 3, status.ammo <= LOW_AMMO and blinks)
        pen.picture(canvas, album, status.ammo_icon, 150, -24)
    if status.armor_icon:
        if status.flashes & LOST_ARMOR:
            pen.picture(canvas, album, "field_3", 200, -24)
        _draw_number(stage, pen, status.armor, 200, -24, 3)
        pen.picture(canvas, album, status.armor_icon, 250, -24)
    if status.selected > 0:
        pen.picture(canvas, album, viewer.world.item(status.selected).icon, 296, -24)


@rule
def _draw_number(
    stage: Stage, pen: Pen, number: int, x: float, y: float, digits: int, red: bool = False
) -> None:
    line = Line()
    line.add_number(number, digits)
    for place in range(digits):
        if (letter := line.letters[place]) != SPACE:
            numeral = 10 if letter == MINUS else letter - DIGITS
            name = RED_NUMERALS[numeral] if red else NUMERALS[numeral]
            pen.picture(stage.canvas, stage.album, name, x + 2 + place * DIGIT_WIDTH, y)


@rule
def _draw_messages(stage: Stage, viewer: Entity) -> None:
    """Prints go at the top left, and the kill feed on the right, below them."""
    canvas, album, book, line, pen = (
        stage.canvas,
        stage.lettering,
        stage.phrasebook,
        Line(),
        Pen(0, 0),
    )
    width, height = canvas.width / album.scale, canvas.height / album.scale
    columns, below = int(width) // GLYPH, 0.0
    if Overlay.MESSAGES in stage.overlays:
        add_prints(line, book, viewer)
        below = write(canvas, album, pen, line, GLYPH, 0, columns=columns - 1)
        add_centre_print(line, book, viewer)
        rows = row_count(line, min(columns, 40))
        top = (0.35 if rows <= 4 else 0.2) * height
        write(canvas, album, pen, line, width / 2, top, Style.CENTRED, min(columns, 40))
    if Overlay.KILL_FEED in stage.overlays:
        add_obituaries(line, book, viewer)
        right = width - 2 - _score_width(stage, viewer)
        write(canvas, album, pen, line, right, max(below, 1), Style.RIGHT, int(right) // GLYPH)


@inline
def _score_width(stage: Stage, viewer: Entity) -> float:
    shows = Overlay.STATUS_BAR in stage.overlays and viewer.world.deathmatch
    return SCORE_WIDTH * stage.album.scale / stage.lettering.scale if shows else 0
