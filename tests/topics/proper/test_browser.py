"""Use /proper as a student would, and hold what it shows to the library."""

import numpy as np
import pytest

from lsr.topics.cafe.experiment import Experiment

DEFAULT = Experiment()


@pytest.mark.parametrize("d", [2, pytest.param(3, marks=pytest.mark.long)])
def test_rows_placed_by_hand_are_scored_alike_by_the_browser_and_python_and_never_overlap(visit, d):
    visitor = visit("proper", d=d, k=12, phi=0.3).at("puzzle")
    centres = np.array([visitor.centre(visitor.handle(f"row-{label}")) for label in range(12)])
    assert (np.linalg.norm(centres[:, None] - centres, axis=2) + 99 * np.eye(12)).min() > 22
    before, live = visitor.numbers, visitor.drag("row-2", (30, 50), release=False).numbers
    visitor.page.mouse.up()
    after = visitor.settle().numbers
    assert (live["missed"], live["yours"]) == pytest.approx((after["missed"], after["yours"]), rel=1e-3)
    assert after["yours"] != before["yours"]


def test_a_drag_and_phi_outlast_a_smaller_k_and_a_visit_to_other_sections(visit):
    visitor = visit("proper", w="cafe", phi=0.1).at("width").set("phi", 0.05)
    placed = visitor.at("puzzle").drag("row-5", (40, -30)).data["rows"]
    assert len(visitor.set("k", 5).data["rows"]) == 5
    visitor.at("literal").set("k", 6)
    assert (visitor.numbers["phi"], visitor.at("puzzle").numbers["phi"]) == (0.05, 0.05)
    assert visitor.data["rows"] == placed
