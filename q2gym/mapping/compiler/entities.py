"""Decides which brushes form which model, and what the compiled map says of its entities."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...errors import FormatError
from ...formats.brushwork import Brush, MapEntity, Point
from ...formats.bsp import MAX_PORTALS
from ...formats.entity_text import vector_of
from ...formats.lightmaps import NO_STYLE
from ...formats.map_flags import Fill
from .brushes import brush_centre

FIRST_SWITCHED_STYLE = 32
MIST = 0x40  # seen, but not felt

# Classes whose brushes join the world: the contents that they lose, and those that they gain.
PARTS_OF_WORLD: dict[str, tuple[int, int]] = {
    "worldspawn": (0, 0),
    "func_group": (0, 0),
    "func_detail": (0, Fill.DETAIL),
    "func_detail_wall": (0, Fill.DETAIL),
    "func_detail_fence": (Fill.SOLID, Fill.DETAIL | Fill.WINDOW),
    "func_detail_illusionary": (Fill.SOLID | Fill.WINDOW, Fill.DETAIL | MIST),
}


@dataclass(frozen=True)
class Cast:
    """The entities of the compiled map."""

    entities: list[MapEntity]
    models: list[MapEntity]  # the world, and then those whose `model` is *1, *2 and so on
    area_portals: list[int]  # for portal 1, 2 and so on, which brush of the world it is

    @property
    def origins(self) -> list[Point]:
        """For each model, the point that its stored geometry is relative to."""
        return [(0, 0, 0), *(origin_of(model) for model in self.models[1:])]


def origin_of(entity: MapEntity) -> Point:
    return vector_of(entity.keys.get("origin", ""))


def describe(entity: MapEntity) -> str:
    return entity.keys.get("classname", "entity") + (f" ({entity.place})" if entity.place else "")


def cast_of(name: str, given: Sequence[MapEntity]) -> Cast:
    if not given or given[0].keys.get("classname") != "worldspawn":
        raise FormatError(f"{name}: a map's first entity must be its worldspawn")
    world: list[Brush] = []
    cast = Cast([], [], [])
    styles: dict[str, int] = {}
    for entity in given:
        keys = {key: value for key, value in entity.keys.items() if not key.startswith("_tb_")}
        entity, kind = replace(entity, keys=keys), keys.get("classname", "")
        if kind in PARTS_OF_WORLD:
            world += _world_brushes(entity, *map(int, PARTS_OF_WORLD[kind]))
            if cast.entities:
                continue
            cast.models.append(entity)
        elif kind == "func_areaportal":
            if len(entity.brushes) != 1:
                raise FormatError(f"{name}: the {describe(entity)} must have exactly one brush")
            cast.area_portals.append(len(world))
            world.append(replace(entity.brushes[0], contents=Fill.AREA_PORTAL.value))
            keys["style"] = str(len(cast.area_portals))
        elif entity.brushes:
            keys["model"] = f"*{len(cast.models)}"
            cast.models.append(_without_origin_brush(name, entity))
        elif kind.startswith("light") and keys.get("targetname"):
            style = styles.setdefault(keys["targetname"], FIRST_SWITCHED_STYLE + len(styles))
            keys["style"] = str(style)
        cast.entities.append(entity)
    for what, count, limit in [
        ("area portals", len(cast.area_portals), MAX_PORTALS // 2),
        ("names for switched lights", len(styles), NO_STYLE - FIRST_SWITCHED_STYLE),
    ]:
        if count > limit:
            raise FormatError(f"{name}: a map can have {limit} {what}, and this has {count}")
    cast.models[0] = replace(cast.models[0], brushes=tuple(world))
    for model in cast.models:
        if not any(brush.contents for brush in model.brushes):
            raise FormatError(f"{name}: the {describe(model)} needs a brush that has contents")
    return cast


def _world_brushes(entity: MapEntity, lost: int, gained: int) -> list[Brush]:
    """The world has no pivot, so an origin brush means nothing in it."""
    return [
        replace(brush, contents=brush.contents & ~lost | gained)
        if gained and brush.contents & Fill.VISIBLE.value
        else brush
        for brush in entity.brushes
        if not brush.contents & Fill.ORIGIN.value
    ]


def _without_origin_brush(name: str, entity: MapEntity) -> MapEntity:
    """An origin brush becomes the `origin` key."""
    kept = []
    for brush in entity.brushes:
        if brush.contents & Fill.ORIGIN.value:
            entity.keys["origin"] = " ".join(f"{each:.8g}" for each in brush_centre(name, brush))
        else:
            kept.append(brush)
    return replace(entity, brushes=tuple(kept))
