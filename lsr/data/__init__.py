"""People's own rankings: read a file, compare the rankers on it, take the result away."""

import lazy_loader

# On first use, so that the command line starts without waiting for Arrow.
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs={"reader": ["read_rankings"]})
