"""Linear sorting and ranking: learn label rankings x ↦ argsort(Wx) under bounded noise."""

import lazy_loader

__version__ = "0.3.0"

# Names load on first use, so that `import lsr` does not wait for scikit-learn, pandas or cvxpy.
# They are listed in __init__.pyi, where type checkers read them too.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
