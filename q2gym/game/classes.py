"""The register of entity classes and items. Importing a module that defines some adds them."""

from collections.abc import Callable

from ..jit import rule
from .state import Entity, EntityClass, Item, World

SetUp = Callable[[Entity], None]

CLASSES: dict[str, EntityClass] = {}
ITEMS: dict[int, Item] = {}  # by index


def register(entity_class: EntityClass) -> None:
    """A later class of the same name replaces an earlier."""
    CLASSES[entity_class.name] = entity_class


def entity_class(*names: str, brush: bool = False) -> Callable[[SetUp], SetUp]:
    """Compile a function as the set-up of these classes. With `brush`, they need a model `*n`."""

    def decorate(function: SetUp) -> SetUp:
        set_up = rule(function)
        for name in names:
            register(EntityClass(name, set_up, needs_brush=brush))
        return set_up

    return decorate


@rule
def find_class(world: World, name: str) -> EntityClass:
    """The blank class if there is none of that name."""
    for each in world.catalogue.classes:
        if each.name == name:
            return each
    return NO_CLASS


@rule
def set_up(entity: Entity) -> None:
    """Let an entity that has its keys become what its class says. An unknown one does nothing."""
    found = find_class(entity.world, entity.classname)
    if found and entity.in_use and (entity.brush_model or not found.needs_brush):
        entity.item, entity.species = found.item or entity.item, found.species
        found.set_up(entity)


NO_CLASS = EntityClass.blank()
