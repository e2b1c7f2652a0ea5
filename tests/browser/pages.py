"""Every page, for tests that visit each. The quick run takes a few of them, and `make sweep` the rest."""

import pytest

from lsr.topics.contents import PAGES


def each_page(*quick):
    marked = [
        pytest.param(entry, id=entry.name, marks=() if entry.name in quick else pytest.mark.long)
        for entry in PAGES
    ]
    return pytest.mark.parametrize("entry", marked)
