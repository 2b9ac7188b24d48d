import numpy as np
import pytest

import q2gym

from .probes import light_on
from .sources import box, compiled, entity, source, walls

TABLE = box((-48, -48, 64), (48, 48, 72))
either_way = pytest.mark.parametrize("draft", [False, True])


def lamp(origin="0 0 128", **keys):
    return entity("light", origin=origin, **{"light": 250} | keys)


def black(texture):
    return 0, 0, 0


@either_way
def test_light_fades_with_distance_and_slant(draft):
    level = compiled(source(walls(), lamp()), draft=draft, colour_of=black)
    for x in 0, 64, 128, 240:
        distance = np.hypot(x, 128)
        expected = max(250 - distance, 0) * 128 / distance
        assert light_on(level, (x, 0, 0)) == pytest.approx([expected] * 3, abs=2)


@either_way
def test_a_shadow_is_dark_and_a_bounce_softens_it(draft):
    text = source([*walls(), TABLE], lamp())
    hard, soft = compiled(text, draft=draft, colour_of=black), compiled(text, draft=draft)
    assert light_on(hard, (0, 0, 0)).max() == 0
    assert light_on(hard, (144, 0, 0)).min() > 30
    assert 0 < light_on(soft, (0, 0, 0)).max() < light_on(soft, (144, 0, 0)).min()


def test_lights_keep_their_colours():
    red, blue = lamp("-160 0 96", _color="1 0 0"), lamp("160 0 96", _color="0 0 255")
    level = compiled(source(walls(), red, blue), colour_of=black)
    assert light_on(level, (-160, 0, 0)).tolist() == [154, 0, 0]
    assert light_on(level, (160, 0, 0)).tolist() == [0, 0, 154]


def test_a_bounce_takes_the_colour_of_the_walls():
    level = compiled(source([*walls(), TABLE], lamp()), colour_of=lambda texture: (0, 0.4, 0))
    red, green, blue = light_on(level, (0, 0, 0))
    assert red == blue == 0 < green


def test_a_spot_lights_only_its_cone():
    aim = entity("info_null", targetname="aim", origin="0 0 8")
    level = compiled(source(walls(), lamp(target="aim", _cone=20), aim), colour_of=black)
    assert light_on(level, (0, 0, 0)).min() > 100
    assert light_on(level, (96, 0, 0)).max() == 0


def test_a_glowing_face_lights_what_is_in_front_of_it():
    panel = box((-32, -32, 120), (32, 32, 128), rest="0 0 0 1 1 0 1 1000")
    level = compiled(source([*walls(), panel]), colour_of=lambda texture: (0.001, 0, 0))
    assert light_on(level, (0, 0, 0))[0] > 4 * light_on(level, (224, 0, 0))[0] > 0


@either_way
def test_the_sun_shines_only_through_the_sky(draft):
    sky, roof = box((-272, -272, 256), (0, 272, 272), "sky1"), box((0, -272, 256), (272, 272, 272))
    text = source([*walls(without=["ceiling"]), sky, roof], _sun_light=100, _sun_angle="0 -90")
    level = compiled(text, draft=draft, colour_of=black)
    assert light_on(level, (-128, 0, 0)).tolist() == [100] * 3
    assert light_on(level, (128, 0, 0)).max() == 0


def test_a_named_light_has_a_layer_of_its_own():
    level = compiled(source(walls(), lamp(targetname="switch")), colour_of=black)
    assert light_on(level, (0, 0, 0)).max() == 0
    assert light_on(level, (0, 0, 0), layer=1).min() > 100


def test_a_map_without_any_light_is_not_black():
    game = q2gym.Game(compiled(source(walls())))
    assert game.render((64, 48), weapon=False).mean() > 50
