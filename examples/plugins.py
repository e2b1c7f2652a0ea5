"""A ranker, a noise and a marginal of your own in the app's menus: lsr --plugins examples/plugins.py"""

import numpy as np
from sklearn.neighbors import KNeighborsRegressor


def careless_ending(clean_ranks, X, rng, eta):
    """With chance η, the last two labels change places."""
    k = clean_ranks.shape[1]
    swapped = (rng.random((len(X), 1)) < eta) & (clean_ranks >= k - 1)
    return np.where(swapped, 2 * k - 1 - clean_ranks, clean_ranks)


def shell(n, d, rng):
    """Uniform on a sphere: isotropic, but hollow, and so not log-concave."""
    X = rng.standard_normal((n, d))
    return X / np.linalg.norm(X, axis=1, keepdims=True) * np.sqrt(d)


RANKERS = {"Nearest neighbours": KNeighborsRegressor(n_neighbors=9)}
NOISES = {"Careless ending": careless_ending}
MARGINALS = {"Shell": shell}
