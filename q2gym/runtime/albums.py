"""The pictures that overlays are made of."""

from collections.abc import Collection
from functools import cache, lru_cache
from posixpath import dirname

from .. import checks
from ..assets import GameData
from ..assets.prepared import Tables, prepared
from ..builtin.pictures import DETAIL, PICTURES, icon, portraits
from ..game.catalogue import import_game
from ..game.classes import ITEMS
from ..jit import link
from ..render.prepare.album import Picture, new_album
from ..render.prepare.colours import Paints
from ..render.prepare.gallery import stand_ins
from ..render.stamps import Album
from ..scene.hud import CROSSHAIR, PICTURE_NAMES, draw_overlays, layout_scale, lettering_scale
from ..scene.outfits import OUR_BODIES
from ..scene.stage import Overlay, Stage
from ..scene.texts import phrasebook

OVERLAYS = tuple(name.lower() for name in Overlay.__members__)
PORTRAITS = r"players/.*_i\.pcx"
FONT = "conchars"
BLASTER = "models/weapons/g_blast/tris.md2"  # its item has no model, since it is never dropped


def read_overlays(overlays: object) -> tuple[str, ...]:
    names = [overlays] if isinstance(overlays, str) else overlays
    if not isinstance(names, Collection):
        raise ValueError(f"overlays must be a sequence of names, not {overlays!r}")
    return tuple(sorted({checks.choice("an overlay", name, OVERLAYS) for name in names}))


def add_overlays(stage: Stage, data: GameData, overlays: Collection[str], gamma: float) -> None:
    size = stage.canvas.width, stage.canvas.height
    stage.overlays = Overlay(sum(Overlay[name.upper()] for name in overlays))
    stage.album = _album(data, layout_scale(*size), gamma)
    stage.lettering = _lettering(data, lettering_scale(*size), gamma)
    link(draw_overlays)  # which makes its own texts known
    stage.phrasebook = phrasebook()


@lru_cache(maxsize=8)
def _album(data: GameData, scale: float, gamma: float) -> Album:
    """A player's portrait goes by the path of its skin."""
    paints = Paints(data)
    pictures = {name: _picture(paints, name) for name in (*PICTURE_NAMES, *_icon_models())}
    for body in set(OUR_BODIES).intersection(stand_ins(data)):
        ours = (name for name in _ours() if dirname(name) == dirname(body))
        pictures |= {name: Picture(_ours()[name], DETAIL) for name in ours}
    for path in data.names(PORTRAITS):
        pictures[path.replace("_i.pcx", ".pcx")] = Picture(paints.skin(path))
    return new_album(_picture(paints, FONT), pictures, scale, gamma)


@lru_cache(maxsize=8)
def _lettering(data: GameData, scale: float, gamma: float) -> Album:
    paints = Paints(data)
    return new_album(_picture(paints, FONT), {CROSSHAIR: _picture(paints, CROSSHAIR)}, scale, gamma)


def _picture(paints: Paints, name: str) -> Picture:
    """The data's, or else ours."""
    if (path := f"pics/{name}.pcx") in paints.data:
        return Picture(paints.skin(path, cut_out=True))
    return Picture(_ours()[name], DETAIL)


def _icon_models() -> dict[str, str]:
    """The model that each icon shows. Of items that share an icon, the first lends its own."""
    import_game()
    return {item.icon: item.model or BLASTER for item in reversed(ITEMS.values()) if item.icon}


@cache
def _ours() -> Tables:
    def make() -> Tables:
        made = {name: draw() for name, draw in PICTURES.items()}
        made |= {name: icon(model) for name, model in _icon_models().items()}
        for body in OUR_BODIES:
            made |= {f"{dirname(body)}/{skin}.pcx": each for skin, each in portraits(body).items()}
        return made

    return prepared("pictures", "", make)
