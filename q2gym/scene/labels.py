"""The classes of the `labels` picture. A class keeps its number in every release."""

from enum import IntEnum

from ..game.state import Drawing, Entity, ItemId, Look, MoveType, Trait
from ..jit import Record, Value, inline, rule
from ..render.output import SLOT_SHIFT


class Label(IntEnum):
    WALL = 0  # and floors, ceilings and opaque liquids
    SKY = 1
    MOVER = 2  # a door, a lift or any other part of the level that is an entity
    BUTTON = 3
    OWN_WEAPON = 4
    OTHER = 5
    BARREL = 6
    PROJECTILE = 7
    CORPSE = 8  # and gibs
    PLAYER = 9

    HEALTH = 16
    ARMOR = 17
    AMMO = 18
    WEAPON = 19
    POWERUP = 20  # and any other item
    KEY = 21

    MONSTER = 32  # of a class that is not listed here, such as a mod's
    SOLDIER_LIGHT = 33
    SOLDIER = 34
    SOLDIER_SS = 35
    INFANTRY = 36
    GUNNER = 37
    BERSERK = 38
    GLADIATOR = 39
    PARASITE = 40
    FLYER = 41
    FLOATER = 42
    HOVER = 43
    FLIPPER = 44
    MUTANT = 45
    BRAIN = 46
    CHICK = 47
    MEDIC = 48
    TANK = 49
    TANK_COMMANDER = 50
    SUPERTANK = 51
    BOSS2 = 52
    JORG = 53
    MAKRON = 54


class Labelled(Value):
    classname: str
    label: Label


class Legend(Record):
    rows: tuple[Labelled, ...]


MONSTERS = Legend(
    tuple(Labelled(f"monster_{each.name.lower()}", each) for each in Label if each > Label.MONSTER)
)


@inline
def is_shown(entity: Entity) -> bool:
    """Whether it has a body that can be seen, as a trigger or a laser has not."""
    has_model = bool(entity.model) and entity.in_use and not entity.hidden
    return has_model and Drawing.BEAM not in entity.drawing


@inline
def tag(label: Label, entity: Entity) -> int:
    """What the renderer writes for each pixel: the class in the low byte, and then the slot."""
    return label | entity.slot << SLOT_SHIFT


@rule
def label_of(entity: Entity) -> Label:
    if entity.brush_model:
        return Label.BUTTON if entity.classname == "func_button" else Label.MOVER
    if entity.dead or entity.is_corpse or entity.classname == "bodyque":
        return Label.CORPSE
    if entity.player:
        return Label.PLAYER
    if entity.is_monster:
        for row in MONSTERS.rows:
            if row.classname == entity.species.classname:  # the Makron's entity has no class
                return row.label
        return Label.MONSTER
    if entity.item:
        return _item_label(entity)
    if Look.GIB in entity.look:
        return Label.CORPSE
    if entity.move_type == MoveType.MISSILE or Look.GRENADE in entity.look:
        return Label.PROJECTILE
    return Label.BARREL if entity.classname == "misc_explobox" else Label.OTHER


@inline
def _item_label(entity: Entity) -> Label:
    traits = entity.item.traits
    if entity.item.index == ItemId.HEALTH:
        return Label.HEALTH
    if Trait.AMMO in traits:
        return Label.AMMO
    if Trait.WEAPON in traits:
        return Label.WEAPON
    if Trait.ARMOR in traits:
        return Label.ARMOR
    return Label.KEY if Trait.KEY in traits else Label.POWERUP
