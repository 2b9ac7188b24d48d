"""Icons and portraits, which are photographs of our models."""

import re

import numpy as np

from ...formats.binary import Table
from ..models import MODELS, Model
from ..models.kit.space import cross, rotation, unit
from ..relief import Field, ramp, texels
from .layers import DETAIL, INK, Layers, fade

ICON, PORTRAIT = 24, 32  # their sides
LAMP = unit(np.array([0.75, -0.35, 0.55]))  # x is toward the eye, y to the right and z up
OUTLINE = 3  # in our texels
# Pitch, yaw and roll, from the first pattern that a model's path has. A gun lies on the diagonal.
TURNS = {
    r"weapons/g_": (-38, 78, 0),
    r"silencer": (-35, 65, 0),
    r"band": (50, -16, 0),
    r"healing|ammo|pyramid|power/": (14, -24, -6),
    r"": (4, -16, 0),
}


def icon(path: str) -> Table:
    """Of the built-in model at this path."""
    model = _model(path)
    turn = next(angles for pattern, angles in TURNS.items() if re.search(pattern, path))
    points = _points(model) @ rotation(turn).T
    low, high = points.min(0), points.max(0)
    span = (high - low)[1:].max() * ICON / (ICON - 2)
    (colours,), cover = _photograph(model, (points - (low + high) / 2) / span, ICON, skins=1)
    layers = Layers(ICON, ICON)
    layers.cover(_grown(cover) * 0.85, INK)
    layers.cover(cover, colours)
    return layers.picture()


def portraits(path: str) -> dict[str, Table]:
    """A player's head and shoulders, in each of its skins."""
    model, pictures = _model(path), {}
    points = _points(model) @ rotation((4, -20, 0)).T
    top = points[points[:, 2] > points[:, 2].max() - 4].mean(0)
    skins, cover = _photograph(model, (points - top + (0, 0, 7)) / 21, PORTRAIT, len(model.skins))
    for name, colours in zip(model.skins, skins, strict=True):
        layers = Layers(PORTRAIT, PORTRAIT)
        frame = layers.grid.box(0, 0, PORTRAIT, PORTRAIT)
        layers.fill(frame, fade(ramp(layers.grid.y, 0, PORTRAIT), 0x485870, 0x1C242E))
        layers.cover(cover, colours)
        layers.fill(frame.rim(0.8), INK)
        pictures[name] = layers.picture()
    return pictures


def _model(path: str) -> Model:
    model = MODELS[path]()
    assert isinstance(model, Model)
    return model


def _points(model: Model) -> Table:
    frame = model.portrait
    points: Table = model.positions[frame] * model.scales[frame] + model.shifts[frame]
    return points


def _photograph(model: Model, points: Table, side: int, skins: int) -> tuple[list[Field], Field]:
    """The colours in its first skins, and the cover, of what lies within 0.5 of the x axis."""
    corners, samples = points[model.triangles], 2 * side * DETAIL
    normals = unit(cross(corners[:, 2] - corners[:, 0], corners[:, 1] - corners[:, 0]))
    light = 0.72 + 0.5 * np.maximum(normals @ LAMP, 0)
    places = (corners[..., 1:] * (1, -1) + 0.5) * samples
    nearness = np.full((samples, samples), -np.inf)
    shade, texel = np.zeros((samples, samples)), np.zeros((samples, samples, 2), np.intp)
    for at in np.flatnonzero(normals[:, 0] > 1e-3):
        area, shares = _shares(places[at], samples)
        near = shares @ corners[at, :, 0]
        wins = (shares >= 0).all(-1) & (near > nearness[area])
        nearness[area][wins], shade[area][wins] = near[wins], light[at]
        texel[area][wins] = shares[wins] @ (model.texels[at] + 0.5)
    cover = texels((shade > 0).astype(np.float32))
    seen = [
        np.moveaxis(skin[texel[..., 1], texel[..., 0]] / 255, -1, 0) ** (2 / 3) * shade
        for skin in model.pictures[:skins]
    ]
    return [texels(each) / np.maximum(cover, 1e-6) for each in seen], cover


def _shares(triangle: Table, side: int) -> tuple[tuple[slice, slice], Table]:
    """The samples around a triangle, and each corner's weight at each: [rows, columns, 3]."""
    left, top = np.clip(triangle.min(0), 0, side).astype(int)
    right, bottom = np.clip(triangle.max(0) + 1, 0, side).astype(int)
    x, y = np.arange(left, right)[:, None] + 0.5, np.arange(top, bottom)[:, None, None] + 0.5
    (x1, y1), (x2, y2) = triangle[[1, 2, 0]].T, triangle[[2, 0, 1]].T
    areas = (x1 - x) * (y2 - y) - (x2 - x) * (y1 - y)
    return (slice(top, bottom), slice(left, right)), areas / (x1 * y2 - x2 * y1).sum()


def _grown(cover: Field) -> Field:
    for _ in range(OUTLINE):
        padded = np.pad(cover, 1)
        beside = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
        cover = np.maximum.reduce([cover, *beside])
    return cover
