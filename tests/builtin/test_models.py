import hashlib
import os
import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import q2gym
from q2gym import Command
from q2gym.assets import GameData
from q2gym.builtin.models import MODELS, Sprite
from q2gym.builtin.models.kit import shapes
from q2gym.builtin.models.kit.assembly import Rig, assemble, still
from q2gym.builtin.models.kit.paints import STEEL
from q2gym.builtin.models.kit.poses import Pose
from q2gym.builtin.models.weapons import HANDLINGS
from q2gym.formats.models import MAX_VERTICES, read_md2
from q2gym.game.catalogue import import_game
from q2gym.game.classes import CLASSES
from q2gym.game.entities import scenery
from q2gym.game.monsters import makron
from q2gym.game.players import poses
from q2gym.game.state import Animation, Species
from q2gym.jit import id_of
from q2gym.render.prepare.gallery import gallery_tables, stand_ins
from q2gym.scene.outfits import HELD_WEAPONS

from ..game.course import arm, new_game, until

PACKAGE = Path(q2gym.__file__).parent
# The actor's frame numbers are those of another model than the one he wears.
MONSTER_FILES = sorted({path.stem for path in PACKAGE.glob("game/monsters/[a-z]*.py")} - {"actor"})

import_game()
ITEMS = [each.item for each in CLASSES.values() if each.item]
WEAPONS = {item.weapon.view_model: item.weapon for item in ITEMS if item.weapon}


@cache
def built(make):
    return make()


def made(path):
    return built(MODELS[path])


def members(name, kind):
    module = import_module(f"q2gym.game.monsters.{name}")
    return [each for each in vars(module).values() if isinstance(each, kind)]


def own_species(name):
    """Jorg's file also names the Makron."""
    found = members(name, Species)
    return [each for each in found if name == "makron" or each is not makron.MAKRON]


def points(model, frame):
    return model.positions[frame] * model.scales[frame] + model.shifts[frame]


def volume(model):
    first, second, third = np.moveaxis(points(model, 0)[model.triangles], 1, 0)
    return np.sum(np.cross(third, second) * first) / 6


def named_paths():
    sources = [*PACKAGE.glob("game/**/*.py"), *PACKAGE.glob("scene/*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    paths = set(re.findall(r'"(\w+/[\w/]+\.(?:md2|sp2))"', text))
    paths |= {f"models/objects/gibs/{n}/tris.md2" for n in re.findall(r'gibs\(\d+, "(\w+)"', text)}
    paths |= {prop.model for prop in scenery.PROPS.values()}
    return paths | {item.model for item in ITEMS if item.model}


def test_every_path_that_the_game_names_has_a_model():
    paths = named_paths()
    assert len(paths) > 110
    assert paths - set(MODELS) == set()


@pytest.mark.parametrize("path", MODELS)
def test_model_is_sound_and_cheap(path):
    model = made(path)
    if isinstance(model, Sprite):
        assert all(picture[..., 3].max() > 200 > picture[0, 0, 3] for picture in model.pictures)
        return
    assert len(model.triangles) <= 700
    assert model.triangles.max() < model.positions.shape[1] <= MAX_VERTICES
    assert np.isfinite(model.scales).all() and np.isfinite(model.shifts).all()
    assert (model.texels > -0.5).all() and (model.texels < np.subtract(model.skin_size, 0.5)).all()
    assert [each.shape for each in model.pictures] == [(*model.skin_size[::-1], 3)] * len(
        model.skins
    )
    assert len({each.tobytes() for each in model.pictures}) == len(model.skins)


@pytest.mark.parametrize("name", MONSTER_FILES)
def test_monster_moves_in_every_animation(name):
    for species in own_species(name):
        for model in (made(path) for path in (species.model, species.second_model) if path):
            assert len(model.skins) >= species.skin + 2
            for animation in members(name, Animation):
                frames = range(animation.first, animation.last + 1)
                assert set(frames) <= model.animated
                moves = [
                    np.abs(points(model, at) - points(model, frames[0])).max() for at in frames
                ]
                assert len(frames) == 1 or max(moves) > 0.1, frames


@pytest.mark.parametrize("name", MONSTER_FILES)
def test_monster_fills_its_box(name):
    for species in own_species(name):
        model, box = made(species.second_model or species.model), species.box
        heights, tall = points(model, model.portrait)[:, 2], box.maxs.z - box.mins.z
        assert box.mins.z - 3 < heights.min() and heights.max() < box.maxs.z + 0.2 * tall
        assert np.ptp(heights) > 0.5 * tall


@pytest.mark.parametrize(
    "name", ["soldier", "infantry", "gunner", "berserk", "chick", "tank", "gladiator"]
)
def test_dead_monster_lies_on_the_floor(name):
    species = own_species(name)[0]
    module, model = import_module(f"q2gym.game.monsters.{name}"), made(species.model)
    deaths = [each for key, each in vars(module).items() if key.startswith("DIE")]
    assert deaths
    for death in deaths:
        heights = points(model, death.last)[:, 2] - species.box.mins.z
        assert 0 < np.median(heights) < 0.25 * (species.box.maxs.z - species.box.mins.z)


@pytest.mark.parametrize("name", MONSTER_FILES)
def test_shots_start_at_the_model(name):
    for species in own_species(name):
        models = [made(path) for path in (species.model, species.second_model) if path]
        reach = 0.25 * (species.box.maxs.z - species.box.mins.z)
        for muzzle in species.muzzles:
            near = np.concatenate([points(each, muzzle.frame) for each in models])
            start = muzzle.offset.x, -muzzle.offset.y, muzzle.offset.z
            assert np.linalg.norm(near - start, axis=1).min() < reach, muzzle.frame


@pytest.mark.parametrize("path", WEAPONS)
def test_held_weapon_has_every_frame_and_leaves_the_aim_clear(path):
    weapon, model = WEAPONS[path], made(path)
    assert model.animated == set(range(max(weapon.last_idle, weapon.last_lowering) + 1))
    ahead, _, up = points(model, weapon.last_idle).T
    assert up.max() < 0 and (-up < 0.4 * ahead).any()


@pytest.mark.parametrize("name", [each for each in HANDLINGS if each != "chain"])
def test_held_weapon_flashes_in_a_frame_that_the_game_shows_as_it_fires(name):
    path = f"models/weapons/v_{name}/tris.md2"
    (item,) = (each for each in ITEMS if each.weapon and each.weapon.view_model == path)
    game = new_game()
    arm(game, item.name)
    until(game, lambda: game.entities("bfg blast") or name != "bfg", 20, Command(attack=True))
    assert game._world.players[0].gun_frame in HANDLINGS[name].shots


@pytest.mark.parametrize("body", ["male", "female"])
def test_player_has_every_pose_and_many_colours(body):
    wanted = [each for each in vars(poses).values() if isinstance(each, poses.Pose)]
    last = max(max(each.last, each.ducked_last) for each in (*wanted, *poses.DEATHS))
    for part in ("tris", *HELD_WEAPONS):
        assert made(f"players/{body}/{part}.md2").animated == set(range(last + 1))
    skins = made(f"players/{body}/tris.md2").skins
    assert {"grunt", "red", "blue"} < set(skins) and len(skins) > 8


def test_props_have_the_frames_that_they_show():
    for prop in scenery.PROPS.values():
        if prop.cycle:
            assert set(range(prop.cycle.first, prop.cycle.last + 1)) <= made(prop.model).animated
    assert {makron.TORSO_CYCLE.first, makron.TORSO_CYCLE.last} <= made(makron.MAKRON.model).animated


@pytest.mark.parametrize(
    ("folder", "frames", "skins"),
    [
        ("objects/r_explode", 48, 7),
        ("objects/smoke", 3, 1),
        ("objects/explode", 3, 1),
        ("objects/dmspot", 1, 2),
        ("objects/gibs/head2", 1, 2),
        ("objects/satellite", scenery.DISH_FRAMES + 1, 1),
        ("monsters/commandr", scenery.COMMANDER_FRAMES + 1, 1),
        ("monsters/insane", 1, 3),
        ("deadbods/dude", 6, 1),
    ],
)
def test_model_has_the_frames_and_skins_that_rules_choose(folder, frames, skins):
    model = made(f"models/{folder}/tris.md2")
    assert set(range(frames)) <= model.animated and len(model.skins) >= skins


def test_models_are_the_same_in_another_process():
    path = "models/monsters/gunner/tris.md2"
    code = (
        f"import hashlib; from q2gym.builtin.models import MODELS; m = MODELS['{path}']();"
        "print(hashlib.sha256(m.positions.tobytes() + m.pictures[1].tobytes()).hexdigest())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    theirs = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    ours = hashlib.sha256(made(path).positions.tobytes() + made(path).pictures[1].tobytes())
    assert theirs.strip() == ours.hexdigest()


def test_solids_face_outward_however_they_are_made():
    notched = [(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)]
    for outline in (notched, notched[::-1]):
        for make in (shapes.slab, shapes.plate, shapes.badge):
            solid = make(STEEL, 2, outline)
            for each in (solid, solid.mirrored(), solid.turned(30, 60, 90).at(5, 6, 7)):
                assert volume(still(each)) == pytest.approx(20, rel=0.03)


def test_misspelt_channel_is_refused():
    with pytest.raises(ValueError, match="no channel haed"):
        assemble({"root": shapes.ball(STEEL, 4)}, Rig(), {0: Pose(haed=10)})


def number_of(table, name):
    return {int(key): int(number) for key, number in table.tolist() if key}.get(id_of(name))


@pytest.fixture
def few_models(monkeypatch):
    paths = (
        "models/monsters/soldier/tris.md2",
        "players/male/tris.md2",
        "models/monsters/medic/tris.md2",
    )
    few = {path: lambda path=path: made(path) for path in (*paths, "sprites/s_bfg1.sp2")}
    monkeypatch.setattr("q2gym.builtin.models.MODELS", few)
    return few


def test_gallery_without_data_is_all_ours(few_models):
    tables = gallery_tables(GameData([]), 1)
    assert {number_of(tables["mesh_names"], path) for path in few_models} == {0, 1, 2, 3}
    assert number_of(tables["skin_names"], "players/male/red.pcx")


def test_data_wins_and_its_models_never_wear_our_skins(few_models, demo):
    tables, path = gallery_tables(demo, 1), "models/monsters/soldier/tris.md2"
    vertices = tables["meshes"][number_of(tables["mesh_names"], path)]["vertices"]
    assert 0 <= vertices - read_md2(*demo.read(path)).positions.shape[1] < 8
    assert number_of(tables["skin_names"], "players/male/red.pcx") is None
    assert number_of(tables["mesh_names"], "models/monsters/medic/tris.md2") is not None


def test_body_from_the_data_holds_none_of_our_weapons(tmp_path):
    (tmp_path / "players/male").mkdir(parents=True)
    (tmp_path / "players/male/tris.md2").touch()
    folders = {path.split("/")[1] for path in stand_ins(GameData([tmp_path])) if "players/" in path}
    assert folders == {"female", "marine"}
