"""What players wear and hold."""

import numpy as np

from ..assets import GameData
from ..formats.binary import Table
from ..game.state import MAX_PLAYERS, Entity
from ..jit import Value, id_of, rule
from ..render.scenery import MISSING, Gallery, number_of
from .stage import Stage

MALE, GRUNT = "players/male/tris.md2", "players/male/grunt.pcx"
OUR_BODIES = MALE, "players/female/tris.md2", "players/marine/tris.md2"
BODIES = r"players/[^/]*/tris\.md2"
HELD_WEAPONS = (  # by `Weapon.held_model`; the first stands in for any that is missing
    "weapon", "w_blaster", "w_shotgun", "w_sshotgun", "w_machinegun", "w_chaingun", "a_grenades",
    "w_glauncher", "w_rlauncher", "w_hyperblaster", "w_railgun", "w_bfg",
)  # fmt: skip
HELD_COUNT = len(HELD_WEAPONS)


class Outfit(Value):
    body: int  # meshes
    weapon: int
    skin: int


NO_OUTFIT = Outfit(MISSING, MISSING, MISSING)


def held_weapons(gallery: Gallery, data: GameData) -> Table:
    """[meshes, `HELD_COUNT`]: the meshes of the weapons that each player's body can hold."""
    numbers = dict(gallery.mesh_names.numpy().tolist())
    table = np.full((len(gallery.meshes), HELD_COUNT), MISSING, np.int32)
    for body in {*OUR_BODIES, *data.names(BODIES)}:
        if id_of(body) not in numbers:
            continue
        paths = (body.replace("tris.md2", f"{name}.md2") for name in HELD_WEAPONS)
        meshes = np.array([numbers.get(id_of(path), MISSING) for path in paths])
        table[numbers[id_of(body)]] = np.where(meshes == MISSING, meshes[0], meshes)
    return table


@rule
def outfit_of(stage: Stage, body: Entity) -> Outfit:
    """A choice that the data lacks is a male grunt."""
    gallery, profile = stage.gallery, body.world.players[body.skin % MAX_PLAYERS].carried.profile
    mesh = number_of(gallery.mesh_names, profile.body_file)
    skin = number_of(gallery.skin_names, profile.skin_file)
    if MISSING in (mesh, skin):
        mesh, skin = number_of(gallery.mesh_names, MALE), number_of(gallery.skin_names, GRUNT)
    held = body.skin >> 8 if body.skin >> 8 < HELD_COUNT else 0
    weapon = MISSING if mesh == MISSING else stage.held_weapons[mesh * HELD_COUNT + held]
    return Outfit(mesh, weapon, skin)
