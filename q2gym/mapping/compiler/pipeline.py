"""The compiler's stages, in order."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise

from ...formats.brushwork import MapEntity
from ...formats.bsp_writer import entity_lump, visibility_lump, write_bsp
from .brushes import shape_brushes
from .entities import cast_of
from .lighting import ColourOf, light_faces
from .lumps import geometry_lumps
from .models import build_model
from .progress import Progress, progress_line
from .quality import DRAFT, FULL, Quality
from .sealing import fill_outside, find_areas
from .visibility import find_visibility


def compile_map(
    name: str,
    entities: Sequence[MapEntity],
    *,
    draft: bool = False,
    colour_of: ColourOf | None = None,
    progress: bool = False,
) -> bytes:
    """The bytes of a `.bsp`. A leak or a broken brush is a `FormatError` that starts with `name`.

    `draft` trades the finer points of light and visibility for speed. `colour_of(texture)` is a
    texture's mean colour in 0..1, which tints the light that it gives and reflects.
    """
    with progress_line(name, progress) as shown:
        return _compile(name, entities, DRAFT if draft else FULL, colour_of, shown)


def _compile(
    name: str,
    entities: Sequence[MapEntity],
    quality: Quality,
    colour_of: ColourOf | None,
    shown: Progress,
) -> bytes:
    cast = cast_of(name, entities)
    work = shape_brushes(
        name,
        [brush for model in cast.models for brush in model.brushes],
        [at for model, at in zip(cast.models, cast.origins, strict=True) for _ in model.brushes],
    )
    ends = accumulate((len(model.brushes) for model in cast.models), initial=0)
    runs = [range(first, end) for first, end in pairwise(ends)]
    seal = partial(fill_outside, name, entities=cast.entities)
    models = [
        build_model(work, runs[number], quality.effort, None if number else seal)
        for first, end in shown.batches("geometry", len(runs))
        for number in range(first, end)
    ]
    world = models[0]
    areas, portals = find_areas(name, world.tree, world.contacts, work.shapes, cast.area_portals)
    visible, audible = find_visibility(world.tree, world.contacts, quality.cluster_size, shown)
    lumps = geometry_lumps(work, models)
    return write_bsp(
        {
            **lumps,
            **light_faces(lumps, cast, visible, colour_of, quality, shown),
            "entities": entity_lump(entity.keys for entity in cast.entities),
            "visibility": visibility_lump(visible, audible),
            "areas": areas,
            "portals": portals,
        }
    )
