"""Every page, for tests that visit each. The quick run takes a few of them, and `make sweep` the rest."""

import pytest

from lsr.topics.contents import PAGES

# Settings at which a page's first figure is soon finished.
QUICK = {
    "": {"n": 40},
    "samples": {"seeds": 1, "largest": 100},
    "lab": {"seeds": 1, "grid": "50_100"},
    "data": {"source": "iris"},
    "proper": {"k": 3},
    "proof": {"step": "claim-3"},
}


def each_page(*quick):
    marked = [
        pytest.param(entry, id=entry.name, marks=() if entry.name in quick else pytest.mark.long)
        for entry in PAGES
    ]
    return pytest.mark.parametrize("entry", marked)
