import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lsr.cli import main
from lsr.lessons.export import export

SAMPLE = Path(__file__).with_name("lesson-v1.md")
SOURCE = SAMPLE.read_text("utf-8")


def exported(tmp_path, source, **options):
    """The first section's part of the page, the second's, and all the page's data by its id."""
    (tmp_path / "own.md").write_text(source, "utf-8")
    export([tmp_path / "own.md"], tmp_path / "out.html", **options)
    scripts = re.findall(
        r'<script type="application/json" id="(.*?)">(.*?)</script>',
        (tmp_path / "out.html").read_text("utf-8"),
    )
    data = {name: json.loads(text) for name, text in scripts}
    (lesson,) = data["lsr-course"]["lessons"]
    parts = zip(lesson["deck"]["sections"], lesson["figures"], strict=True)
    return *({"section": section, **figure} for section, figure in parts), data


def test_another_process_writes_the_same_bytes(tmp_path):
    export([SAMPLE], tmp_path / "a.html")
    command = ["from lsr.cli import main; main()", "export", SAMPLE, "-o", tmp_path / "b.html"]
    subprocess.run([sys.executable, "-c", *command], check=True, cwd=Path(__file__).parents[2])
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_a_failed_export_leaves_the_old_file(tmp_path):
    (tmp_path / "own.md").write_text(SOURCE.replace("changed > 2 *", "changed < 2 *"), "utf-8")
    (tmp_path / "out.html").write_text("before")
    with pytest.raises(SystemExit, match=r"own\.md:\d+: the claim"):
        main(["export", str(tmp_path / "own.md"), "-o", str(tmp_path / "out.html")])
    assert (tmp_path / "out.html").read_text() == "before"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.html", "own.md"]


def test_a_lesson_is_not_overwritten_by_its_own_page(tmp_path):
    (tmp_path / "own.md").write_text(SOURCE, "utf-8")
    with pytest.raises(ValueError, match="is the lesson itself"):
        export([tmp_path / "own.md"], tmp_path / "own.md")


def test_a_slider_starts_where_the_text_is_true(tmp_path):
    first, _, data = exported(tmp_path, SOURCE.replace("0, 0.1, 0.2, 0.3, 0.4", "0.10, 0.3"))
    saved = data[first["frames"]]["saved"]
    (slider,) = saved["sliders"]
    assert (slider["texts"], slider["start"], slider["label"]) == (["10%", "20%", "30%"], 1, "Noise")
    assert [frame["settings"]["eta"] for frame in saved["frames"]] == [0.1, 0.2, 0.3]


@pytest.mark.parametrize(("solution", "offline"), [("k=12", True), ("k=13", False)])
def test_a_task_off_the_sliders_leads_to_the_app(tmp_path, solution, offline):
    _, second, _ = exported(tmp_path, SOURCE.replace("k=12", solution), app="https://example.org/ranking/")
    assert second["section"]["questions"][0]["offline"] == offline
    assert second["elsewhere"].startswith("https://example.org/ranking/noise?")


def test_links_lead_within_the_page_where_they_can(tmp_path):
    links = "[a](/course?lesson=own&at=2) [b](noise?k=3) [c](https://example.org/x)"
    first, *_ = exported(tmp_path, SOURCE.replace("pairs alone.", links))
    assert re.findall(r'"href": "(.*?)"', json.dumps(first["section"]["text"])) == [
        "#eta",
        "#own/your-turn",
        "http://localhost:8501/noise?k=3",
        "https://example.org/x",
    ]
