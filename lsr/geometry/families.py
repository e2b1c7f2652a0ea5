"""Cones and matrices to measure: random ones, and the families that reach the bounds."""

from numbers import Real

import numpy as np
import scipy
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, as_weights, generator
from lsr.geometry.cones import as_cone_pair, as_normals
from lsr.geometry.wedges import towards
from lsr.rankings import angles, unit


def as_angle(name: str, value: object, most: float = np.pi) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= most:
        raise ValueError(f"{name} must be an angle between 0 and {most:.4g} radians, not {value!r}")
    return float(value)


def random_cone(k: int, d: int, lean: float = 0.8, seed: Seed = None) -> Array:
    """k normals that lean from e₀ by `lean`, so the cone always holds e₀. A larger k only adds rows.

    Independent normals would not do: when k is well above d their cone is nearly always empty.
    """
    k, d = as_count("k", k), as_count("d", d, least=2)
    leans = np.full((k, 1), as_angle("lean", lean, most=1.57))
    sideways: Array = generator(seed, "cone").standard_normal((k, d - 1))
    if d == 2:
        # In the plane a normal can lean only left or right, so the amount varies, or normals would repeat.
        leans *= scipy.special.ndtr(sideways)
        sideways = (-1.0) ** np.arange(k)[:, None]
    return np.hstack([np.cos(leans), np.sin(leans) * unit(sideways)])


def turned(V: ArrayLike, theta: float, seed: Seed = None, face: int | None = None) -> Array:
    """Unit normals, each (or only `face`) turned by exactly θ, in a direction that θ does not change."""
    normals, theta = as_normals("V", V), as_angle("theta", theta)
    aims = unit(generator(seed, "turn").standard_normal(normals.shape))
    moved = np.cos(theta) * normals + np.sin(theta) * towards(normals, aims)
    return moved if face is None else with_face(normals, moved, face)


def turned_to(V: Array, U: Array, theta: float) -> Array:
    """Unit normals on the way from V through U, all sped up or slowed so that the largest angle is θ."""
    turns = angles(V, U)[:, None]
    turns *= as_angle("theta", theta) / (turns.max() or 1)
    return np.cos(turns) * V + np.sin(turns) * towards(V, U)


def with_face(V: ArrayLike, U: ArrayLike, face: int) -> Array:
    """V with one normal taken from U."""
    first, second = as_cone_pair(V, U)
    face = as_count("face", face, least=0, most=len(first) - 1)
    first[face] = second[face]
    return first


def tight_dimension(k: int) -> int:
    return (as_count("k", k) + 1) // 2 + 1


def tight_cones(k: int, theta: float, d: int | None = None, seed: Seed = None) -> tuple[Array, Array]:
    """A halfspace written k times, and its copies tilted by θ toward ±e₁, ±e₂, …

    In `tight_dimension(k)` dimensions, the default, the slope grows like √log k. In fewer, the
    copies that find no axis left tilt at random, and the slope levels off.
    """
    k, theta = as_count("k", k), as_angle("theta", theta)
    d = tight_dimension(k) if d is None else as_count("d", d, least=2)
    tilts = unit(generator(seed, "tilt").standard_normal((k, d - 1)))
    axes = np.kron(np.eye(d - 1), [[1], [-1]])[:k]
    tilts[: len(axes)] = axes
    return np.tile(np.eye(d)[0], (k, 1)), np.hstack([np.full((k, 1), np.cos(theta)), np.sin(theta) * tilts])


def tight_slope(k: int, theta: float = 0.0) -> float:
    """Disagreement over θ of `tight_cones(k, θ)`, by quadrature; at θ = 0, its limit."""
    k, theta = as_count("k", k), as_angle("theta", theta, most=1.5)
    if k == 1:
        return 1 / np.pi
    # The cones differ where 0 < x₀ < M·tan θ, M being the largest of the tilts' Gaussians.
    nodes, weights = np.polynomial.legendre.leggauss(200)
    tangent = np.tan(theta)
    reach = 5 / max(1.0, tangent)
    m = reach * (nodes + 1)
    beyond = 1 - (2 * scipy.special.ndtr(m) - 1) ** (k // 2) * scipy.special.ndtr(m) ** (k % 2)
    integral = reach * weights @ (beyond * np.exp(-((m * tangent) ** 2) / 2))
    return float(integral / np.sqrt(2 * np.pi) * (tangent / theta if theta else 1))


def top_one_cone(W: ArrayLike, label: int) -> Array:
    """The k − 1 unit normals of the region where `label` comes first."""
    weights = as_weights("W", W)
    label = as_count("label", label, least=0, most=len(weights) - 1)
    return unit(weights[label] - np.delete(weights, label, axis=0))


def circle_weights(k: int, seed: Seed = None) -> Array:
    """k rows around the unit circle, which reach kr/2π. Jitter keeps their ties from coinciding."""
    k = as_count("k", k, least=2)
    bearings = 2 * np.pi * (np.arange(k) + generator(seed, "jitter").uniform(-0.2, 0.2, k)) / k
    return np.column_stack([np.cos(bearings), np.sin(bearings)])


def turned_weights(W: ArrayLike, theta: float, seed: Seed = None) -> Array:
    """W rotated by θ in ⌊d/2⌋ random planes at right angles: d_angle is θ, or a little less for odd d."""
    weights, theta = as_weights("W", W), as_angle("theta", theta)
    d = as_count("d", weights.shape[1], least=2)
    frame = np.linalg.qr(generator(seed, "turn").standard_normal((d, d)))[0]
    rotation, even = np.eye(d), d - d % 2
    block = [[np.cos(theta), np.sin(theta)], [-np.sin(theta), np.cos(theta)]]
    rotation[:even, :even] = np.kron(np.eye(d // 2), block)
    return weights @ frame @ rotation @ frame.T
