"""The pictures that overlays are made of."""

from collections.abc import Collection
from functools import lru_cache

from .. import checks
from ..assets import GameData
from ..game.classes import ITEMS
from ..jit import link
from ..render.prepare.album import new_album
from ..render.prepare.colours import Paints
from ..render.stamps import Album
from ..scene.hud import PICTURE_NAMES, draw_overlays, layout_scale, lettering_scale
from ..scene.stage import Overlay, Stage
from ..scene.texts import phrasebook

OVERLAYS = tuple(name.lower() for name in Overlay.__members__)
PORTRAITS = r"players/.*_i\.pcx"


def read_overlays(overlays: object) -> tuple[str, ...]:
    names = [overlays] if isinstance(overlays, str) else overlays
    if not isinstance(names, Collection):
        raise ValueError(f"overlays must be a sequence of names, not {overlays!r}")
    return tuple(sorted({checks.choice("an overlay", name, OVERLAYS) for name in names}))


def add_overlays(stage: Stage, data: GameData, overlays: Collection[str], gamma: float) -> None:
    size, icons = (
        (stage.canvas.width, stage.canvas.height),
        {item.icon for item in ITEMS.values()},
    )
    names = frozenset({*PICTURE_NAMES, *icons} - {""})
    stage.overlays = Overlay(sum(Overlay[name.upper()] for name in overlays))
    stage.album = _album(data, names, layout_scale(*size), gamma)
    stage.lettering = _album(data, names, lettering_scale(*size), gamma)
    link(draw_overlays)  # which makes its own texts known
    stage.phrasebook = phrasebook()


@lru_cache(maxsize=8)
def _album(data: GameData, names: frozenset[str], scale: float, gamma: float) -> Album:
    """A player's portrait goes by the path of its skin."""
    paints = Paints(data)
    pictures = {name: paints.skin(f"pics/{name}.pcx", cut_out=True) for name in sorted(names)}
    pictures |= {
        path.replace("_i.pcx", ".pcx"): paints.skin(path) for path in data.names(PORTRAITS)
    }
    return new_album(paints.skin("pics/conchars.pcx", cut_out=True), pictures, scale, gamma)
