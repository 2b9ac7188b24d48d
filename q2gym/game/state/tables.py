"""The kinds of constant table that describe items, weapons, monsters and entity classes."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum, IntFlag

from ...engine.geometry import POINT, Box, Vec3
from ...jit import Array, Record, Struct, Value, rule
from .entity import Entity
from .events import Channel, EventKind, Falloff
from .flags import Flag, Look
from .values import Hit

INVENTORY_SIZE = 64  # the original's items, and room for a mod's


class ItemId(IntEnum):
    """An item's place in the inventory."""

    NONE = 0
    BODY_ARMOR = 1
    COMBAT_ARMOR = 2
    JACKET_ARMOR = 3
    ARMOR_SHARD = 4
    POWER_SCREEN = 5
    POWER_SHIELD = 6
    BLASTER = 7
    SHOTGUN = 8
    SUPER_SHOTGUN = 9
    MACHINEGUN = 10
    CHAINGUN = 11
    GRENADES = 12
    GRENADE_LAUNCHER = 13
    ROCKET_LAUNCHER = 14
    HYPERBLASTER = 15
    RAILGUN = 16
    BFG10K = 17
    SHELLS = 18
    BULLETS = 19
    CELLS = 20
    ROCKETS = 21
    SLUGS = 22
    QUAD_DAMAGE = 23
    INVULNERABILITY = 24
    SILENCER = 25
    REBREATHER = 26
    ENVIRONMENT_SUIT = 27
    ANCIENT_HEAD = 28
    ADRENALINE = 29
    BANDOLIER = 30
    AMMO_PACK = 31
    DATA_CD = 32
    POWER_CUBE = 33
    PYRAMID_KEY = 34
    DATA_SPINNER = 35
    SECURITY_PASS = 36
    BLUE_KEY = 37
    RED_KEY = 38
    COMMANDERS_HEAD = 39
    AIRSTRIKE_MARKER = 40
    HEALTH = 41


class Trait(IntFlag):
    NONE = 0
    WEAPON = 0x1
    AMMO = 0x2
    ARMOR = 0x4
    STAYS_IN_COOP = 0x8
    KEY = 0x10
    POWERUP = 0x20


class PowerArmor(IntEnum):
    NONE = 0
    SCREEN = 1  # covers the front
    SHIELD = 2


class Sound(Record):
    """Calling it plays it on an entity."""

    path: str
    channel: Channel = Channel.VOICE
    falloff: Falloff = Falloff.NORMAL

    @rule
    def __call__(self, entity: Entity) -> None:
        event = entity.world.report(EventKind.SOUND, entity)
        event.text, event.code, event.volume, event.falloff = (
            self.path,
            self.channel,
            1,
            self.falloff,
        )


class MoverSounds(Record):
    start: str = ""
    middle: str = ""  # loops
    end: str = ""


class Weapon(Record):
    """Its gun frames run through raising, firing, idling and lowering, each up to its `last_`."""

    view_model: str
    held_model: int  # its number among the models in a player's hands
    step: Callable[[Entity], None]
    ammo: ItemId = ItemId.NONE
    ammo_per_shot: int = 0
    last_raising: int = 0
    last_firing: int = 0
    last_idle: int = 0
    last_lowering: int = 0
    action: Callable[[Entity], None] | None = None  # it sets the next gun frame
    action_frames: tuple[int, ...] = ()
    pause_frames: tuple[int, ...] = ()
    hum: str = ""


class Item(Record):
    """Each reaction is given the player's entity, and then the item."""

    index: int
    classname: str
    name: str
    model: str
    icon: str
    sound: str = "items/pkup.wav"
    traits: Trait = Trait.NONE
    look: Look = Look.ROTATES
    quantity: int = 0  # rounds in a box of ammo, or points of health
    capacities: tuple[int, ...] = ()  # of ammo: at first, with a bandolier, with a pack
    respawn_seconds: float = 0
    weapon: Weapon = Weapon.blank()
    take: Callable[[Entity, Entity], bool] | None = None  # whether it was taken
    use: Callable[[Entity, Item], None] | None = None
    drop: Callable[[Entity, Item], None] | None = None


class Frame(Value):
    steer: Callable[[Entity, float], None] | None
    distance: float
    event: Callable[[Entity], None] | None


class Animation(Record):
    """Calling it selects it. That changes no frame until the monster's next think."""

    first: int
    last: int
    frames: tuple[Frame, ...]
    then: Callable[[Entity], None] | None  # at the end; without it the animation loops

    @rule
    def __call__(self, monster: Entity) -> None:
        monster.mind.animation = self


class Muzzle(Value):
    frame: int
    flash: int  # its number for the viewer; 0 for no flash
    offset: Vec3  # ahead, to the right and up


class Gibs(Value):
    count: int
    model: str
    metallic: bool = False


class Species(Record):
    """A kind of monster. A reaction is any rule or callable record that takes the monster."""

    classname: str
    model: str
    health: int
    mass: int
    box: Box
    stand: Callable[[Entity], None] | None
    walk: Callable[[Entity], None] | None
    run: Callable[[Entity], None] | None
    pain: Callable[[Entity, Hit], None] | None
    die: Callable[[Entity, Hit], None]

    first_pose: Callable[[Entity], None] | None = None  # its first animation, if not `stand`'s
    idle: Callable[[Entity], None] | None = None
    search: Callable[[Entity], None] | None = None
    sight: Callable[[Entity], None] | None = None
    attack: Callable[[Entity], None] | None = None
    melee: Callable[[Entity], None] | None = None
    dodge: Callable[[Entity, Entity, float], None] | None = None  # (self, shooter, seconds left)
    decide: Callable[[Entity], bool] | None = None  # whether to attack, if not as others decide

    flags: Flag = Flag(0)
    friendly: bool = False
    yaw_speed: float = 20
    view_height: int = 25
    stride: float = 1  # scales the distances of its animations
    muzzles: tuple[Muzzle, ...] = ()
    skin: int = 0  # the wounded one is the next
    poses: tuple[int, ...] = ()  # with a borrowed model, that model's frame for each of its own
    second_model: str = ""
    loop_sound: str = ""
    power_armor: PowerArmor = PowerArmor.NONE
    cells: int = 0
    corpse_box: Box = POINT
    gib_health: int = 0
    gibs: tuple[Gibs, ...] = ()
    head: Gibs = Gibs(1, "models/objects/gibs/head2/tris.md2")
    gib_sound: Callable[[Entity], None] | None = Sound("misc/udeath.wav")


class EntityClass(Record):
    """What a `classname` in a map stands for."""

    name: str
    set_up: Callable[[Entity], None]
    needs_brush: bool = False
    item: Item = Item.blank()
    species: Species = Species.blank()


class Catalogue(Struct):
    """Everything that can be in a level, a mod's additions included."""

    classes: Array[EntityClass]
    items: Array[Item]  # by index
