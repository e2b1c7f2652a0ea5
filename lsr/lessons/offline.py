"""What a section's figure can do with no Python behind it: the sliders, buttons and cases that an export holds."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from lsr.figures.bundle import bundle
from lsr.figures.contract import Changes, Envelope
from lsr.figures.envelope import envelope
from lsr.figures.figure import MOST_FRAMES, Figure, finished, refuse, sliders
from lsr.figures.request import VIEWING, Request
from lsr.figures.settings import as_text
from lsr.figures.standalone import Saved, Slider
from lsr.figures.worker import Failure
from lsr.lessons.lesson import Exhibit, Section, Text
from lsr.topics.text.formulas import in_plain_text

# None stands first where the figure chooses the value by itself.
Stops = dict[str, list[str | None]]
_INSTRUCTION = re.compile(
    r"(?:\b(Press|Click|Tick|Slide|Switch)|(?:\b(?:then|and|or|now)|,) (press|click|tick|slide|switch))"
    r" (?:the |to |on )?([^.,:;!?\n]+)"
)


@dataclass(frozen=True)
class OfflineCase:
    """Where a button or an answer takes the figure. It moves the sliders that have `places`. If they cannot reach
    it, it has a `frame` of its own, and they say `texts`."""

    places: list[int | None]
    texts: list[str]
    frame: Envelope | None


@dataclass(frozen=True)
class OfflineFigure:
    """`answers` are by the question's key, and `buttons` by their labels."""

    saved: Saved
    answers: dict[str, OfflineCase]
    buttons: dict[str, OfflineCase]


def stops_of(exhibit: Exhibit) -> Stops:
    """The listed values and the figure's own, at which the slider must start for the text to be true."""
    request, stops = exhibit.request, Stops()
    for name, listed in exhibit.vary.items():
        own, values = (
            getattr(request.values, name),
            [_spelled(request, name, text) or text for text in listed],
        )
        if isinstance(own, int | float) and as_text(own) not in values:
            values.insert(sum(each.isalpha() or float(each) < own for each in values), as_text(own))
        start = None if own is None else _spelled(request, name, request.query.get(name, as_text(own)))
        stops[name] = list(dict.fromkeys(values if start in values else [start, *values]))
    return stops


def frame_requests(exhibit: Exhibit) -> list[Request]:
    """One for each combination of the stops. Values that are each allowed may be senseless together."""
    stops, opening = stops_of(exhibit), exhibit.request
    if (count := math.prod(map(len, stops.values()))) > MOST_FRAMES:
        raise ValueError(
            f"with the figure's own values these make {count:,} frames; the most is {MOST_FRAMES}"
        )
    requests = [opening.changed(dict(zip(stops, values, strict=True))) for values in product(*stops.values())]
    for request in requests:
        refuse([f"At {request.link}: {notice}" for notice in request.notices])
    return requests


def frame(request: Request, opening: Figure) -> Envelope:
    """A frame that cannot be computed says so, as it would in the app, and does not cost the whole export."""
    try:
        return (
            replace(opening, request=request) if request.key == opening.request.key else finished(request)
        ).envelope()
    except Exception as error:
        return envelope(request, Failure(f"{type(error).__name__}: {error}"))


def offline_figure(
    section: Section, exhibit: Exhibit, figure: Figure, frames: list[Envelope]
) -> OfflineFigure:
    stops = stops_of(exhibit)
    labels = {control.name: control.label for control in exhibit.controls}
    described = [_slider(figure, name, values, labels[name]) for name, values in stops.items()]

    def case(changes: Changes) -> OfflineCase:
        request = exhibit.request.changed(changes)
        values = {name: _spelled(request, name, request.query.get(name)) for name in stops}
        places = [stops[name].index(text) if text in stops[name] else None for name, text in values.items()]
        if None not in places and _look(exhibit.request.changed(values)) == _look(request):
            return OfflineCase(
                [at if name in changes else None for name, at in zip(stops, places, strict=True)], [], None
            )
        texts = [_slider(figure, name, [text], "")["texts"][0] for name, text in values.items()]
        return OfflineCase(places, texts, frame(request, figure))

    answers = {question.key: case(question.changes) for question in section.questions if question.changes}
    buttons = {label: case(changes) for label, changes in _buttons(exhibit, figure).items()}
    return OfflineFigure(Saved(frames=frames, sliders=described, panels=None), answers, buttons)


def only_in_the_app(exhibit: Exhibit, figure: Figure) -> dict[str, str]:
    """The labels of the listed controls that an export cannot have, by their names."""
    theirs = {
        each["name"]: each for each in figure.request.controls(figure.drawing) if each["kind"] != "button"
    }
    lacking = [each for each in exhibit.controls if each.name in theirs and not each.values]
    return {each.name: each.label or theirs[each.name]["label"] for each in lacking}


def false_instructions(section: Section, exhibit: Exhibit, figure: Figure) -> Iterator[str]:
    """Where the text tells the reader to use a control that the slide, or its export, does not have."""
    listed = {each.name: each.label for each in exhibit.controls}
    labels = {
        each["name"]: [listed.get(each["name"]), each["label"], each["name"]]
        for each in figure.request.controls(figure.drawing)
    } | {each.name: [each.label, each.name] for each in exhibit.controls if each.values}
    offered = listed.keys() - only_in_the_app(exhibit, figure).keys()
    # Python is not told of the controls that a picture's script makes, but their words are in the script.
    script = bundle([figure.drawing.script]) if figure.drawing.script else ""
    for match in _INSTRUCTION.finditer("\n".join(map(_words, _texts(section)))):
        verb, thing = match[1] or match[2], match[3]
        named = [
            name
            for name, spellings in labels.items()
            if any(
                each and re.match(rf"(?i){re.escape(re.split('[,:;]', each)[0])}(?!\w)", thing)
                for each in spellings
            )
        ]
        first = thing.strip().partition(" ")[0]
        if offered.intersection([*named, "*"]) or (first == "Play" and ".player(" in script):
            continue
        is_known = f'"{first}' in script or re.match(
            "Check|Hint|Show (a solution|the answer)|Next|Enter", thing
        )
        if named and named[0] in listed:
            yield f'the text says "{verb} {first}", and an export has that Control only if it lists values'
        elif not is_known and (named or (verb.casefold() == "press" and first[:1].isupper())):
            yield f'the text says "{verb} {first}", and the figure lists no such Control'


def _texts(section: Section) -> Iterator[Text]:
    yield section.text
    for question in section.questions:
        yield from (question.text, question.why, *question.hints, *(goal.text for goal in question.goals))


def _words(text: Text) -> str:
    return "".join(in_plain_text(node) + "\n" * (node[0] in ("p", "aside", "ul", "ol")) for node in text)


def _buttons(exhibit: Exhibit, figure: Figure) -> dict[str, Changes]:
    sets = {button.label: button.sets for button in figure.drawing.buttons}
    return {each.label or each.name: sets[each.name] for each in exhibit.controls if each.name in sets}


def _look(request: Request) -> tuple[object, ...]:
    return request.key, *map(request.query.get, VIEWING)


def _spelled(request: Request, name: str, text: str | None) -> str | None:
    """A number in its one spelling: 0.10 is 0.1. No text means the default."""
    value = getattr(request.changed({name: text}).values, name, text)
    return as_text(value) if isinstance(value, str | int | float) else text


def _slider(figure: Figure, name: str, values: list[str | None], label: str) -> Slider:
    given = [value for value in values if value is not None]
    slider = sliders(figure, {name: given})[0] if given else Slider(name=name, label="", texts=[], start=0)
    if None in values:
        slider["texts"], slider["start"] = ["automatic", *slider["texts"]], 0
    slider["label"] = label or slider["label"]
    return slider
