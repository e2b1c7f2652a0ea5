"""Use /halfspaces as a student would."""

import numpy as np
from playwright.sync_api import expect

from lsr.figures.formats import percent
from lsr.rankings import angles, pair_normals
from lsr.topics.cafe.experiment import Experiment, learned_normals

DEFAULT = Experiment()


def test_the_player_steps_through_the_real_learner_and_the_link_keeps_its_step(visit):
    visitor = visit("halfspaces", seed=DEFAULT.seed, pair="BD")
    caption, scrubber = visitor.figure.locator(".caption"), visitor.figure.get_by_label("Step shown")
    data, truth = DEFAULT.sample(), pair_normals(DEFAULT.weights)[6]
    mean = np.sign(data.ranks[:, 3] - data.ranks[:, 1]) @ data.X
    expect(caption).to_contain_text(f"Error: {percent(angles(mean, truth) / np.pi)}.")
    scrubber.press("ArrowRight")
    visitor.wait_for(frame=2).page.reload()
    expect(caption).to_contain_text("The next strip holds")
    scrubber.fill(str(len(visitor.data["steps"]) - 2))
    visitor.click("Play").wait_for(frame="last")
    expect(caption).to_contain_text(f"Error: {percent(angles(learned_normals(DEFAULT)[6], truth) / np.pi)}.")

    tilt = visitor.at("pulls").numbers["tilt"]
    visitor.handle("group-3").press("Enter")
    assert 0 < visitor.wait_for(flips="000011000111").numbers["tilt"] < tilt
    assert visitor.click("Flips everywhere").numbers["tilt"] == 0
