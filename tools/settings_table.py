"""Write docs/settings.md from the settings that the figures declare: `make docs`."""

from lsr.figures.settings import Numbered, Setting, Values, as_text
from lsr.topics.cafe.experiment import EXPERIMENT
from lsr.topics.contents import PAGES
from lsr.topics.links import WITH_FIGURES, resolve, topic_of
from tools.harness import ROOT

PATH = ROOT / "docs/settings.md"
_INTRODUCTION = """# Settings

Each is a parameter of a link, and a keyword of [`lsr.figure`](figures.md). `make docs` writes this page from
their declarations. Where a range or a default depends on other settings, it is given at their defaults. A
default of – is chosen by the figure.

Any link may also have `present=1` (large type), `frame` (the player's step, or `last`), `zoom`, and `paused=1`
(long work stopped). A link is about one view of its page. Where another view has a value of its own, the name has
that view in front: `/samples?view=k&grid=3_5&d.grid=2_10`.
"""
_HEAD = ["| Setting | Values | Default | Meaning |", "|---|---|---|---|"]


def _defaults(settings: tuple[Setting, ...]) -> Values:
    values = Values()
    for setting in settings:
        setattr(values, setting.name, setting.start(values))
    return values


def _row(setting: Setting, values: Values) -> str:
    name = (
        f"`{setting.name}0`, `{setting.name}1`, …" if isinstance(setting, Numbered) else f"`{setting.name}`"
    )
    default = getattr(values, setting.name)
    meaning = ". ".join(filter(None, [setting.label, setting.help.rstrip(".")]))
    cells = [name, setting.allowed(values), "–" if default in (None, (), "") else as_text(default), meaning]
    return (
        "| "
        + " | ".join(
            cell.replace("|", "\\|").replace("*", "\\*").replace("_", "\\_") if place else cell
            for place, cell in enumerate(cells)
        )
        + " |"
    )


def text() -> str:
    shared = resolve("tournament", {}).values
    lines = [_INTRODUCTION, "## The experiment\n", "These follow the visitor from page to page.\n", *_HEAD]
    lines += [_row(setting, shared) for setting in EXPERIMENT.values()]
    for entry in PAGES:
        if entry.path not in WITH_FIGURES:
            continue
        topic, rows = topic_of(entry.path), dict[str, tuple[str, list[str]]]()
        for view in topic.views:
            values = _defaults(topic.settings(view))
            for setting in topic.settings(view):
                if setting.name not in EXPERIMENT:
                    rows.setdefault(f"{setting.name} {setting.label}", (_row(setting, values), []))[1].append(
                        view
                    )
        lines += [f"\n## /{entry.path}\n", *(_HEAD if rows else ["Only the experiment's."])]
        for row, views in rows.values():
            where = f" ({', '.join(views)})" if len(views) < min(len(topic.views), 6) else ""
            lines.append(f"{row.removesuffix(' |')}{where} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(text(), "utf-8")
