"""For one experiment, each theorem as a chain from the true error through every bound of its proof."""

from dataclasses import dataclass

import numpy as np

from lsr.checks import Array, generator
from lsr.geometry import bounds
from lsr.geometry.estimate import Estimate, means
from lsr.geometry.wedges import Wedges
from lsr.learn.cones import half_angle, incidence
from lsr.plane import sectors
from lsr.proofs.halfspaces import kendall_error
from lsr.proofs.sides import Sides
from lsr.proofs.top_r import changes
from lsr.rankings import angles, pair_labels, pair_normals, ranks_from_scores
from lsr.tournament import repair_ranks

# The least repair takes time 2^k at each cyclic point.
MOST_LABELS_FOR_LEAST_REPAIR = 10


@dataclass(frozen=True)
class Link:
    """A value in a chain, named after the step of the proof that leads to it from the one before."""

    name: str
    estimate: Estimate


@dataclass(frozen=True)
class Chain:
    links: list[Link]

    @property
    def sides(self) -> Sides:
        return Sides(self.links[0].estimate.value, self.links[-1].estimate.value)

    @property
    def factors(self) -> list[float]:
        """For each link after the first, its value over the one before. NaN after a 0."""
        values = np.array([link.estimate.value for link in self.links])
        return (values[1:] / np.where(values[:-1] > 0, values[:-1], np.nan)).tolist()


class _Disputed:
    """Points at which two sets of halfspaces differ: every sector in the plane, otherwise a sample."""

    def __init__(self, first: Array, second: Array, samples: int) -> None:
        self._wedges = Wedges(first, second)
        self._arcs = sectors(first, second) if first.shape[1] == 2 else None
        if self._arcs is None:
            self.X = self._wedges.draw(generator(0, "slack").standard_normal((samples, self._wedges.width)))[
                1
            ]
        else:
            self.X = self._arcs.middles
        self.wrong = ((self.X @ first.T > 0) != (self.X @ second.T > 0)).sum(axis=1)

    def mean(self, values: Array, most: float) -> Estimate:
        """The Gaussian mean of something that is at most `most` times the number of disputed pairs."""
        if self._arcs is not None:
            return Estimate.exactly(self._arcs.mean(values))
        # A point that lies in several wedges is drawn that many times as often.
        shares = values / (most * np.maximum(self.wrong, 1))
        return means(shares.sum(), shares @ shares, len(shares), most * self._wedges.mass)[0]


def _exact(name: str, value: float) -> Link:
    return Link(name, Estimate.exactly(value))


def improper_chain(truth: Array, normals: Array) -> Chain:
    """Theorem 3."""
    k, count, true_normals = len(truth), len(normals), pair_normals(truth)
    small = k <= MOST_LABELS_FOR_LEAST_REPAIR
    points = _Disputed(true_normals, normals, 200 if small else 40)
    wins, true_wins = points.X @ normals.T > 0, points.X @ true_normals.T > 0
    ranked = pair_labels(repair_ranks(wins)) > 0

    def link(name: str, pairs: Array) -> Link:
        return Link(name, points.mean(pairs / count, 4 / count))

    links = [
        link("true error", (ranked != true_wins).sum(axis=1)),
        link("wrong + reversed verdicts", points.wrong + (ranked != wins).sum(axis=1)),
    ]
    if small:
        least = ((pair_labels(repair_ranks(wins, "exact")) > 0) != wins).sum(axis=1)
        links.append(link("3 × the least repair", points.wrong + 3 * least))
    errors = angles(true_normals, normals) / np.pi
    links.append(_exact("least repair ≤ wrong verdicts", 4 * errors.mean()))
    return Chain([*links, _exact("worst pair, not the mean", 4 * errors.max())])


def _angle_links(truth: Array, normals: Array, W: Array, phi: float, scale: float) -> list[Link]:
    """From d_angle to what the program guarantees, each times `scale`."""
    own = pair_normals(W)
    to_normals, errors = angles(own, normals), angles(normals, pair_normals(truth))
    return [
        _exact("triangle inequality", scale * (to_normals + errors).max()),
        _exact("the funnels' full width", scale * (half_angle(phi) + errors.max())),
    ]


def proper_chain(truth: Array, normals: Array, W: Array, phi: float) -> Chain:
    """Theorem 1, for a matrix W inside the cones that φ allows."""
    apart = angles(pair_normals(W), pair_normals(truth))
    *links, last = _angle_links(truth, normals, W, phi, 1 / np.pi)
    return Chain(
        [
            _exact("true error", kendall_error(truth, W) if W.shape[1] == 2 else apart.mean() / np.pi),
            _exact("worst pair, not the mean", apart.max() / np.pi),
            *links,
            last,
            _exact("dropping the 1/π", np.pi * last.estimate.value),
        ]
    )


def top_r_chain(truth: Array, normals: Array, W: Array, phi: float, r: int) -> Chain:
    """Theorem 2, with our constant where the paper hides one."""
    k, slope = len(truth), bounds.top_r_slope(len(truth), r)
    points = _Disputed(pair_normals(truth), pair_normals(W), 3000)
    moved = changes(ranks_from_scores(points.X @ truth.T), ranks_from_scores(points.X @ W.T), r)
    apart = angles(pair_normals(W), pair_normals(truth))
    by_label = (np.abs(incidence(k)) * apart[:, None]).max(axis=0)
    return Chain(
        [
            Link("true error", points.mean(moved.max(axis=1), 1)),
            Link("drink by drink", points.mean(moved.sum(axis=1) / 2, 1)),
            _exact("worst-case walls", slope * by_label.mean()),
            _exact("worst drink, not the mean", slope * apart.max()),
            *_angle_links(truth, normals, W, phi, slope),
        ]
    )
