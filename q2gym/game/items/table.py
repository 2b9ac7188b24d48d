"""Every item of the game."""

from collections.abc import Callable

from ..classes import ITEMS, register
from ..state import Entity, EntityClass, Item, ItemId, Look, Trait, Weapon
from ..weapons import automatics, guns, hand_grenade
from ..weapons.cycle import select_weapon
from . import taking, using
from .placing import place_item

Take = Callable[[Entity, Entity], bool]
Use = Callable[[Entity, Item], None]
STILL = Look(0)


def add_item(item: Item) -> Item:
    """Make an item known to maps, to `give` and to the inventory."""
    ITEMS[item.index] = item
    register(EntityClass(item.classname, place_item, item=item))
    return item


def _model(folder: str) -> str:
    return f"models/{folder}/tris.md2"


# fmt: off
def _armor(index: ItemId, classname: str, name: str, folder: str, icon: str) -> None:
    is_shard = index == ItemId.ARMOR_SHARD
    add_item(Item(
        index, classname, name, _model(f"items/armor/{folder}"), icon,
        sound="misc/ar2_pkup.wav" if is_shard else "misc/ar1_pkup.wav", traits=Trait.ARMOR,
        respawn_seconds=20, take=taking.take_shard if is_shard else taking.take_armor,
    ))


def _power_armor(index: ItemId, classname: str, name: str, folder: str, icon: str) -> None:
    add_item(Item(
        index, classname, name, _model(f"items/armor/{folder}"), icon, sound="misc/ar3_pkup.wav",
        traits=Trait.ARMOR, respawn_seconds=60,
        take=taking.take_power_armor, use=using.toggle_power_armor, drop=using.drop_power_armor,
    ))


def _weapon(index: ItemId, classname: str, name: str, folder: str, icon: str, gun: Weapon) -> None:
    """Without a folder it cannot lie in the world."""
    add_item(Item(
        index, classname, name, folder and _model(f"weapons/{folder}"), icon,
        sound="misc/w_pkup.wav", traits=Trait.WEAPON | Trait.STAYS_IN_COOP, respawn_seconds=30,
        weapon=gun, use=select_weapon,
        take=taking.take_weapon if folder else None, drop=using.drop_weapon if folder else None,
    ))


def _ammo(index: ItemId, quantity: int, capacities: tuple[int, ...]) -> None:
    kind, is_weapon = index.name.lower(), index == ItemId.GRENADES
    add_item(Item(
        index, f"ammo_{kind}", kind.title(), _model(f"items/ammo/{kind}/medium"), f"a_{kind}",
        sound="misc/am_pkup.wav", traits=Trait.AMMO | Trait.WEAPON if is_weapon else Trait.AMMO,
        look=STILL, quantity=quantity, capacities=capacities, respawn_seconds=30,
        weapon=hand_grenade.GRENADES if is_weapon else Weapon.blank(),
        take=taking.take_ammo, use=select_weapon if is_weapon else None, drop=using.drop_ammo,
    ))


def _powerup(index: ItemId, classname: str, name: str, folder: str, icon: str, use: Use) -> None:
    is_gear = index in (ItemId.REBREATHER, ItemId.ENVIRONMENT_SUIT)
    add_item(Item(
        index, classname, name, _model(f"items/{folder}"), icon,
        traits=Trait.POWERUP | Trait.STAYS_IN_COOP if is_gear else Trait.POWERUP,
        respawn_seconds=300 if index == ItemId.INVULNERABILITY else 60,
        take=taking.take_powerup, use=use, drop=using.drop_one,
    ))


def _bonus(index: ItemId, classname: str, name: str, folder: str, icon: str, take: Take) -> None:
    add_item(Item(
        index, classname, name, _model(f"items/{folder}"), icon,
        respawn_seconds=180 if index == ItemId.AMMO_PACK else 60, take=take,
    ))


def _key(index: ItemId, classname: str, name: str, folder: str, icon: str) -> None:
    add_item(Item(
        index, classname, name, _model(folder), icon, traits=Trait.KEY | Trait.STAYS_IN_COOP,
        look=Look.GIB if index == ItemId.COMMANDERS_HEAD else Look.ROTATES,
        take=taking.take_key, drop=using.drop_one,
    ))


def _health(classname: str, points: int, folder: str, sound: str, take: Take) -> None:
    add_item(Item(
        ItemId.HEALTH, classname, "Health", _model(f"items/{folder}"), "i_health",
        sound=f"items/{sound}_health.wav", look=STILL, quantity=points,
        respawn_seconds=20 if take is taking.take_megahealth else 30, take=take,
    ))


_armor(ItemId.BODY_ARMOR, "item_armor_body", "Body Armor", "body", "i_bodyarmor")
_armor(ItemId.COMBAT_ARMOR, "item_armor_combat", "Combat Armor", "combat", "i_combatarmor")
_armor(ItemId.JACKET_ARMOR, "item_armor_jacket", "Jacket Armor", "jacket", "i_jacketarmor")
_armor(ItemId.ARMOR_SHARD, "item_armor_shard", "Armor Shard", "shard", "i_jacketarmor")
_power_armor(ItemId.POWER_SCREEN, "item_power_screen", "Power Screen", "screen", "i_powerscreen")
_power_armor(ItemId.POWER_SHIELD, "item_power_shield", "Power Shield", "shield", "i_powershield")

_weapon(ItemId.BLASTER, "weapon_blaster", "Blaster", "", "w_blaster", guns.BLASTER)
_weapon(ItemId.SHOTGUN, "weapon_shotgun", "Shotgun", "g_shotg", "w_shotgun", guns.SHOTGUN)
_weapon(ItemId.SUPER_SHOTGUN, "weapon_supershotgun", "Super Shotgun", "g_shotg2", "w_sshotgun",
        guns.SUPER_SHOTGUN)
_weapon(ItemId.MACHINEGUN, "weapon_machinegun", "Machinegun", "g_machn", "w_machinegun",
        automatics.MACHINEGUN)
_weapon(ItemId.CHAINGUN, "weapon_chaingun", "Chaingun", "g_chain", "w_chaingun",
        automatics.CHAINGUN)
_weapon(ItemId.GRENADE_LAUNCHER, "weapon_grenadelauncher", "Grenade Launcher", "g_launch",
        "w_glauncher", guns.GRENADE_LAUNCHER)
_weapon(ItemId.ROCKET_LAUNCHER, "weapon_rocketlauncher", "Rocket Launcher", "g_rocket",
        "w_rlauncher", guns.ROCKET_LAUNCHER)
_weapon(ItemId.HYPERBLASTER, "weapon_hyperblaster", "HyperBlaster", "g_hyperb", "w_hyperblaster",
        automatics.HYPERBLASTER)
_weapon(ItemId.RAILGUN, "weapon_railgun", "Railgun", "g_rail", "w_railgun", guns.RAILGUN)
_weapon(ItemId.BFG10K, "weapon_bfg", "BFG10K", "g_bfg", "w_bfg", guns.BFG10K)

_ammo(ItemId.GRENADES, 5, capacities=(50, 50, 100))
_ammo(ItemId.SHELLS, 10, capacities=(100, 150, 200))
_ammo(ItemId.BULLETS, 50, capacities=(200, 250, 300))
_ammo(ItemId.CELLS, 50, capacities=(200, 250, 300))
_ammo(ItemId.ROCKETS, 5, capacities=(50, 50, 100))
_ammo(ItemId.SLUGS, 10, capacities=(50, 75, 100))

_powerup(ItemId.QUAD_DAMAGE, "item_quad", "Quad Damage", "quaddama", "p_quad", using.use_quad)
_powerup(ItemId.INVULNERABILITY, "item_invulnerability", "Invulnerability", "invulner",
         "p_invulnerability", using.use_invulnerability)
_powerup(ItemId.SILENCER, "item_silencer", "Silencer", "silencer", "p_silencer", using.use_silencer)
_powerup(ItemId.REBREATHER, "item_breather", "Rebreather", "breather", "p_rebreather",
         using.use_rebreather)
_powerup(ItemId.ENVIRONMENT_SUIT, "item_enviro", "Environment Suit", "enviro", "p_envirosuit",
         using.use_suit)

_bonus(ItemId.ANCIENT_HEAD, "item_ancient_head", "Ancient Head", "c_head", "i_fixme",
       taking.take_ancient_head)
_bonus(ItemId.ADRENALINE, "item_adrenaline", "Adrenaline", "adrenal", "p_adrenaline",
       taking.take_adrenaline)
_bonus(ItemId.BANDOLIER, "item_bandolier", "Bandolier", "band", "p_bandolier",
       taking.take_bandolier)
_bonus(ItemId.AMMO_PACK, "item_pack", "Ammo Pack", "pack", "i_pack", taking.take_pack)

_key(ItemId.DATA_CD, "key_data_cd", "Data CD", "items/keys/data_cd", "k_datacd")
_key(ItemId.POWER_CUBE, "key_power_cube", "Power Cube", "items/keys/power", "k_powercube")
_key(ItemId.PYRAMID_KEY, "key_pyramid", "Pyramid Key", "items/keys/pyramid", "k_pyramid")
_key(ItemId.DATA_SPINNER, "key_data_spinner", "Data Spinner", "items/keys/spinner", "k_dataspin")
_key(ItemId.SECURITY_PASS, "key_pass", "Security Pass", "items/keys/pass", "k_security")
_key(ItemId.BLUE_KEY, "key_blue_key", "Blue Key", "items/keys/key", "k_bluekey")
_key(ItemId.RED_KEY, "key_red_key", "Red Key", "items/keys/red_key", "k_redkey")
_key(ItemId.COMMANDERS_HEAD, "key_commander_head", "Commander's Head", "monsters/commandr/head",
     "k_comhead")
_key(ItemId.AIRSTRIKE_MARKER, "key_airstrike_target", "Airstrike Marker", "items/keys/target",
     "i_airstrike")

_health("item_health_small", 2, "healing/stimpack", "s", taking.take_stimulant)
_health("item_health_large", 25, "healing/large", "l", taking.take_health)
_health("item_health_mega", 100, "mega_h", "m", taking.take_megahealth)
_health("item_health", 10, "healing/medium", "n", taking.take_health)
# fmt: on
