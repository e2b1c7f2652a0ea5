"""Every page's script runs for each of its tabs, and leads only to what exists."""

import re
from importlib.util import find_spec

import pytest

from lsr.topics.contents import PAGES
from lsr.topics.links import request_for, topic_of
from tests.ui.driver import Shown


@pytest.mark.parametrize("entry", PAGES, ids=lambda entry: entry.name)
def test_each_tab_shows_one_figure_and_its_links_open(entry):
    tabs = topic_of(entry.path).tabs if find_spec(f"lsr.figures.{entry.name}") else ()
    for query in [{tab.name: view} for tab in tabs for view in tab.options] or [{}]:
        shown = Shown(entry.path, **query)
        assert shown.notices == []
        for link in re.findall(r"\]\((?!http|#|/?course|\?present)([^)\s]+)\)", shown.text):
            assert (
                request_for(
                    f"/{entry.path}{link}" if link.startswith("?") else link.removeprefix(".")
                ).notices
                == ()
            )


def test_a_senseless_link_is_corrected_in_the_address_with_a_notice():
    shown = Shown("halfspaces", k=500, n=20)
    assert (shown.settings["k"], len(shown.notices)) == ("20", 1)
    assert shown.run().notices == []
