"""What phones are shown, and what they may answer. The right answer is added only by the reveal."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from lsr.lessons.catalogue import lesson_files, load
from lsr.lessons.lesson import Question, Text
from lsr.topics.classroom.answers import SEATS, Taste, checked_taste
from lsr.topics.classroom.lines import StoryDots, story_dots, true_normal

ROUNDS = 2
LARGEST_NUMBER = 1e15
# A taste with its ranking, a line's degrees, an option's place, or a number.
Answer = Taste | float


class Prompt(TypedDict):
    """`right` is the right option's place or number, and `margin` how far off a number may be."""

    kind: Literal["rest", "tastes", "lines", "choice", "number"]
    id: str
    round: int
    open: bool
    revealed: bool
    dots: NotRequired[StoryDots]
    truth: NotRequired[list[float]]
    text: NotRequired[Text]
    options: NotRequired[list[Text]]
    language: NotRequired[str]
    percent: NotRequired[bool]
    right: NotRequired[float]
    margin: NotRequired[float]


class Wish(TypedDict):
    """What the presenter's browser sends. A vote's `name` is LESSON/KEY, and `live` has the numbers in its text.

    `target` is the right value and its margin, which may depend on the figure. `guesses` are rankings for seats.
    """

    name: str
    revealed: bool
    round: NotRequired[int]
    live: NotRequired[dict[str, str]]
    target: NotRequired[list[float]]
    guesses: NotRequired[list[tuple[int, str]]]


@dataclass(frozen=True)
class Cue:
    """A checked `Wish`."""

    name: str
    prompt: Prompt
    round: int = 1
    guesses: Sequence[tuple[int, str]] = ()


REST = Prompt(kind="rest", id="", round=1, open=False, revealed=False)


def number(value: object, low: float = -LARGEST_NUMBER, high: float = LARGEST_NUMBER) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise ValueError(f"a number from {low:,.0f} to {high:,.0f} is needed")
    return value


def whole(value: object, low: int, high: int) -> int:
    if (checked := number(value, low, high)) != math.floor(checked):
        raise ValueError("a whole number is needed")
    return int(checked)


def checked_answer(prompt: Prompt, value: Any) -> Answer:
    match prompt["kind"], value:
        case "tastes", [sweet, hot, str(order)]:
            return checked_taste(number(sweet), number(hot), order)
        case "tastes", _:
            raise ValueError("a taste and a ranking are needed")
        case "lines", _:
            return round(number(value, 0, 360), 1)
        case "choice", _:
            return whole(value, 0, len(prompt["options"]) - 1)
    return number(value)


def cue_for(wish: Any) -> Cue:
    """Raises ValueError, LookupError, TypeError or AttributeError for what is no `Wish`."""
    name, prompt = wish["name"], REST.copy()
    if name == "":
        return Cue("", prompt)
    prompt["revealed"] = wish["revealed"] is True
    if name == "tastes":
        prompt["kind"] = "tastes"
        guesses = [
            (whole(seat, 1, 2**31), checked_taste(0, 0, str(order))[2])
            for seat, order in wish.get("guesses", ())
        ]
        return Cue(name, prompt, guesses=guesses[:SEATS])
    if name == "lines":
        prompt["kind"], prompt["dots"] = "lines", story_dots()
        if prompt["revealed"]:
            prompt["truth"] = true_normal()
        return Cue(name, prompt)
    (question, prompt["language"]), live = _question(name), wish.get("live", {})
    prompt["kind"], prompt["percent"] = "choice" if question.options else "number", question.percent
    prompt["text"] = _for_phones(question.text, live)
    prompt["options"] = [_for_phones(option.text, live) for option in question.options]
    if prompt["revealed"] and "target" in wish:
        prompt["right"], prompt["margin"] = (number(each, -math.inf, math.inf) for each in wish["target"])
    return Cue(name, prompt, whole(wish.get("round", 1), 1, ROUNDS))


def _question(name: str) -> tuple[Question, str]:
    """With its lesson's language."""
    lesson_name, _, key = name.partition("/")
    if path := lesson_files().get(lesson_name):
        lesson = load(path)
        for question in (each for section in lesson.sections for each in section.questions):
            if question.key == key and question.kind != "task":
                return question, lesson.language
    raise ValueError("the lesson has no such question; if it has been edited, reload the page")


def _for_phones(text: Text, live: Mapping[str, object]) -> Text:
    """Live numbers are filled in. Links would lead away from the room, and pictures are on the projector."""
    result: Text = []
    for node in text:
        if isinstance(node, str) or node[0] == "math":
            result.append(node)
        elif node[0] == "output":
            result.append(str(live.get(str(node[1]["data-live"]), "…"))[:200])
        elif node[0] == "img":
            result.append(node[1].get("alt", ""))
        else:
            result.append([*(["span", {}] if node[0] == "a" else node[:2]), *_for_phones(node[2:], live)])
    return result
