import hashlib

import numpy as np
import pytest

from q2gym.builtin import textures

REPEATED = [f"q2gym/{theme}/{role}" for theme in textures.THEMES for role in ("wall", "floor")]
REPEATED += [f"q2gym/common/{name}" for name in ("water", "slime", "lava", "rock", "dirt")]


def test_every_picture_is_the_same_on_every_machine():
    digest = hashlib.sha256()
    for name in textures.TEXTURES:
        picture = textures.texture(name)
        assert picture.shape == (*textures.size(name)[::-1], 3)
        digest.update(picture.tobytes())
    for name in textures.SKIES:
        digest.update(textures.sky(name).tobytes())
    assert digest.hexdigest()[:16] == "7d9dcd400de45fd3"


@pytest.mark.parametrize("name", REPEATED)
def test_a_texture_changes_no_more_at_its_edge_than_somewhere_inside(name):
    picture = textures.texture(name).astype(float)
    for turned in picture, picture.swapaxes(0, 1):
        steps = np.abs(turned - np.roll(turned, 1, axis=0)).mean((1, 2))
        assert steps[0] <= 1.25 * steps[1:].max()


def test_no_two_textures_are_alike_and_none_is_flat():
    pictures = [textures.texture(name) for name in textures.TEXTURES]
    assert len({each.tobytes() for each in pictures}) == len(pictures)
    assert min(each.std((0, 1)).max() for each in pictures) > 2


@pytest.mark.parametrize(
    ("wanted", "ending"),
    [("e1u1/floor1_3", "/floor"), ("e2u3/tlava1_3", "/lava"), ("mine/CRATE2", "/crate")],
)
def test_a_stand_in_suits_the_name(wanted, ending):
    assert textures.stand_in(wanted).endswith(ending)
