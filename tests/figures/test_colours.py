"""Colours that must be told apart can be, with either kind of red-green blindness too."""

import json
import re

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from lsr.figures.bundle import WEB
from lsr.figures.contract import PACKAGE

COLOURS = json.loads((WEB / "colours.json").read_text("utf-8"))
# On linear RGB, from Machado, Oliveira and Fernandes (2009).
SIGHTS = {
    "typical": np.eye(3),
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
SHARING_A_PICTURE = [
    "ink",
    "muted",
    "improper",
    "proper",
    "joint",
    "logistic",
    "wrong",
    "noise",
    "cycle",
    "pull",
]


def linear(colours):
    rgb = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def least_difference(colours, sight):
    """In CIELAB, where about 2 is just noticeable."""
    x, y, z = np.cbrt(
        (linear(colours) @ np.transpose(SIGHTS[sight])).clip(0.009, 1) @ TO_XYZ.T / TO_XYZ.sum(1)
    ).T
    return pdist(np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])).min()


def contrast(colours, ground):
    light = linear([ground, *colours]) @ TO_XYZ[1] + 0.05
    return np.maximum(light[1:] / light[0], light[0] / light[1:]).min()


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_drinks_and_the_roles_differ(sight):
    assert least_difference(COLOURS["labels"][:6], sight) > 18
    assert least_difference(COLOURS["labels"][:12], sight) > 12
    for theme in (0, 1):
        assert least_difference([COLOURS["roles"][role][theme] for role in SHARING_A_PICTURE], sight) > 10


def test_words_in_any_role_and_letters_on_any_drink_can_be_read():
    for theme, ground in enumerate(["#ffffff", "#12161d"]):
        assert (
            contrast([pair[theme] for role, pair in COLOURS["roles"].items() if role != "grid"], ground) > 4.4
        )
    assert contrast(COLOURS["labels"], "#10141a") > 4.5


def test_no_topic_has_a_colour_of_its_own():
    sources = [path for kind in ("js", "css", "py") for path in (PACKAGE / "topics").rglob(f"*.{kind}")]
    assert [path.name for path in sources if re.search(r"#[0-9a-f]{6}\b", path.read_text("utf-8"))] == []
