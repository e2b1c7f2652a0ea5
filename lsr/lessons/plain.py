"""Lessons as plain HTML, for a reader with no scripts. With scripts, its pictures and its answer key are used too."""

import math
import re
from dataclasses import dataclass
from html import escape
from typing import Any

from lsr.figures.figure import Figure
from lsr.figures.formats import percent
from lsr.lessons.check import scope_of
from lsr.lessons.expression import Expression
from lsr.lessons.lesson import Question, Section, Text
from lsr.topics.text.rich import Node


def description(section: Section, figure: Figure) -> str:
    """What a figure shows as it opens, in words."""
    drawing, title = figure.drawing, section.figure.title if section.figure else ""
    charts = [] if drawing.script else [f"{chart.title}. {chart.alt}" for chart in drawing.charts]
    panels = section.figure and section.figure.panels
    shown = [text for at, text in enumerate(charts) if not panels or at in panels]
    return " ".join(filter(None, [f"Figure: {title.rstrip('.')}.", drawing.caption, *shown]))


@dataclass(frozen=True)
class Writer:
    """Writes one section's text, with its live numbers as the figure opens."""

    section: Section
    figure: Figure | None = None

    def lesson_section(self, anchor: str) -> list[Any]:
        section = self.section
        described = [["p", {"class": "described"}, description(section, self.figure)]] if self.figure else []
        questions = [self._question(each) for each in section.questions]
        attributes = {"id": anchor, "lang": section.language, "dir": "auto"}
        return ["section", attributes, ["h2", {}, *section.heading], *section.text, *described, *questions]

    def answers(self) -> Text:
        answers: Text = [["li", {}, *self._answer(each), " ", *each.why] for each in self.section.questions]
        return (
            [["h3", {}, *self.section.heading], ["ol", {"lang": self.section.language}, *answers]]
            if answers
            else []
        )

    def html(self, text: Text) -> str:
        return "".join(
            escape(node, quote=False) if isinstance(node, str) else self._element(*node) for node in text
        )

    def _element(self, tag: str, attributes: dict[str, Any], *children: Any) -> str:
        if "data-live" in attributes:
            return escape(self._written(self.section.live[attributes["data-live"]], attributes["data-unit"]))
        if "data-when" in attributes and not self._value(self.section.conditions[attributes["data-when"]]):
            return ""
        start = "".join([tag, *(f' {name}="{escape(str(value))}"' for name, value in attributes.items())])
        return f"<{start}>" if tag in ("img", "br", "hr") else f"<{start}>{self.html(list(children))}</{tag}>"

    def _question(self, question: Question) -> list[Any]:
        options: Text = [["ul", {}, *(["li", {}, *each.text] for each in question.options)]] * bool(
            question.options
        )
        hints: Text = [["details", {}, ["summary", {}, "Hint"], *hint] for hint in question.hints]
        answer: Node = ["details", {}, ["summary", {}, "Answer"], *self._answer(question), " ", *question.why]
        name = ["b", {}, "Try it: " if question.kind == "task" else "Question: "]
        return ["blockquote", {}, name, *question.text, *options, *hints, answer]

    def _answer(self, question: Question) -> Text:
        if question.answer:
            scale, unit = (100, "%") if question.percent else (1, "")
            margin = (
                f"{100 * question.tolerance:g}%" if unit or question.relative else f"{question.tolerance:g}"
            )
            value = f"{scale * self._value(question.answer):,.6g}{unit}"
            return [["b", {}, f"{value} ± {margin}." if question.tolerance else f"{value}."]]
        if question.kind == "task":
            settings = ", ".join(
                f"{name} = {text.replace('_', ', ')}" for name, text in question.changes.items()
            )
            return [f"One solution is {settings}."] if len(settings) < 40 else []
        (right,) = (option for option in question.options if option.right)
        return [["b", {}, *right.text], " – ", *right.reason]

    def _value(self, expression: Expression) -> Any:
        return expression.value(scope_of(self.figure) if self.figure else {})

    def _written(self, expression: Expression, unit: str) -> str:
        """As web/section.js writes it."""
        tiles = {each.name: each.text for each in (self.figure.drawing.numbers if self.figure else ())}
        if expression.text in tiles and not unit:
            return tiles[expression.text]
        if isinstance(value := self._value(expression), str):
            return value
        if unit and math.isfinite(value):
            return re.sub(r"\.0+%", "%", percent(value))
        return (f"{value:,.0f}" if abs(value) >= 999.5 else f"{value:.3g}").replace("-", "−")
