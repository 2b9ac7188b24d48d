"""The screens that a player can open: the scoreboard, the help computer and the inventory."""

from ..game.slots import Players
from ..game.state import Entity, MatchFlag, Tally, World
from ..jit import inline, rule
from ..render.scenery import MISSING, number_of
from ..render.stamps import GLYPH, Pen
from .lettering import Style, write
from .outfits import GRUNT
from .stage import Stage
from .texts import Line

MAX_RANKS, RANKS_DOWN = 12, 6
SKILLS = "easy", "medium", "hard", "hard+"
HELP_COLUMNS = 28
INVENTORY_ROWS = 17
HEADING = Style.ALTERNATE | Style.CENTRED


@rule
def draw_scoreboard(stage: Stage, pen: Pen, viewer: Entity) -> None:
    canvas, album, book, line = stage.canvas, stage.album, stage.phrasebook, Line()
    for entity in Players(viewer.world):
        player, profile, rank = entity.player, entity.player.carried.profile, _rank_of(entity)
        if player.spectating or rank >= MAX_RANKS:
            continue
        x, y = 160 * (rank // RANKS_DOWN), 32 + 32 * (rank % RANKS_DOWN)
        has_portrait = number_of(album.names, profile.skin_file) != MISSING
        pen.picture(canvas, album, profile.skin_file if has_portrait else GRUNT, x, y)
        pen.picture(canvas, album, "score_plate", x + 32, y)
        if entity in (viewer, viewer.enemy):
            pen.picture(canvas, album, "tag1" if entity == viewer else "tag2", x + 32, y)
        line.add(book, profile.name)
        write(canvas, album, pen, line, x + 32, y, Style.ALTERNATE)
        line.add_format(book, "Score: {number}\n", "", "", player.score)
        if _has_teams(entity.world):
            line.add_format(book, "Team:  {subject}\n", _team_of(entity), "", 0)
        minutes = (entity.world.frame - player.entry_frame) // 600
        line.add_format(book, "Time:  {number}", "", "", minutes)
        write(canvas, album, pen, line, x + 32, y + GLYPH)


@inline
def _rank_of(entity: Entity) -> int:
    """From 0. Ties go to the lower slot."""
    rank, score = 0, entity.player.score
    for other in Players(entity.world):
        is_ahead = other.player.score + (other.slot < entity.slot) > score
        rank += is_ahead and not other.player.spectating
    return rank


@inline
def _has_teams(world: World) -> bool:
    return world.has(MatchFlag.TEAMS_BY_SKIN | MatchFlag.TEAMS_BY_MODEL)


@inline
def _team_of(entity: Entity) -> str:
    profile = entity.player.carried.profile
    return profile.model if entity.world.has(MatchFlag.TEAMS_BY_MODEL) else profile.skin


@rule
def draw_help(stage: Stage, pen: Pen, world: World) -> None:
    pen.picture(stage.canvas, stage.album, "help", 32, 8)
    _write_text(stage, pen, SKILLS[min(max(world.skill, 0), 3)], 202, 12, Style.ALTERNATE)
    _write_text(stage, pen, world.title, 160, 24, HEADING)
    _write_text(stage, pen, world.campaign.first_help, 160, 54, HEADING)
    _write_text(stage, pen, world.campaign.second_help, 160, 110, HEADING)
    _write_tally(stage, pen, "kills", world.monsters, 78)
    _write_tally(stage, pen, "goals", world.goals, 158)
    _write_tally(stage, pen, "secrets", world.secrets, 238)


@rule
def _write_text(stage: Stage, pen: Pen, text: str, x: float, y: float, style: Style) -> None:
    line = Line()
    line.add(stage.phrasebook, text)
    write(stage.canvas, stage.album, pen, line, x, y, style, HELP_COLUMNS)


@rule
def _write_tally(stage: Stage, pen: Pen, heading: str, tally: Tally, x: float) -> None:
    line = Line()
    line.add_format(stage.phrasebook, "{subject}\n{number}/", heading, "", tally.found)
    line.add_number(tally.total)
    write(stage.canvas, stage.album, pen, line, x, 164, HEADING)


@rule
def draw_inventory(stage: Stage, pen: Pen, viewer: Entity) -> None:
    """It scrolls to keep the selected item in the middle."""
    canvas, album, carried, line = stage.canvas, stage.album, viewer.player.carried, Line()
    pen.picture(canvas, album, "inventory", 32, 8)
    _write_text(stage, pen, "### item\n--- ----", 56, 24, Style.PLAIN)
    owned, above = 0, 0
    for item in viewer.world.catalogue.items:
        owned += carried.inventory[item.index] != 0
        above += carried.inventory[item.index] != 0 and item.index < carried.selected
    row = -max(min(above - INVENTORY_ROWS // 2, owned - INVENTORY_ROWS), 0)
    for item in viewer.world.catalogue.items:
        if count := carried.inventory[item.index]:
            if 0 <= row < INVENTORY_ROWS:
                line.add_number(count, 3)
                line.add_format(stage.phrasebook, " {subject}", item.name, "", 0)
                style = Style.PLAIN if item.index == carried.selected else Style.ALTERNATE
                write(canvas, album, pen, line, 56, 40 + GLYPH * row, style)
            row += 1
