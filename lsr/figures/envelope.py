"""A request and its drawing, packed for the browser."""

from textwrap import dedent

import orjson

from lsr.figures.contract import Envelope, Progress
from lsr.figures.drawing import Drawing
from lsr.figures.request import Request
from lsr.figures.settings import as_text
from lsr.figures.worker import Failure


def envelope(request: Request, stage: Drawing | Failure | Progress, live: bool = False) -> Envelope:
    """A `Progress` stands for a first stage that is still to come. Only a `live` figure has Python behind it."""
    drawing = stage if isinstance(stage, Drawing) else Drawing()
    controls = request.controls(drawing)
    stated = [each for each in controls if each["kind"] != "button" and each["value"] is not None]
    return Envelope(
        drawing=orjson.Fragment(drawing.json),
        id=drawing.id,
        title=f"{request.topic.title}: {request.title}",
        path=request.path,
        view=request.view,
        query=request.query,
        settings=request.plain_settings,
        stated=", ".join(f"{each['name']} = {as_text(each['value'])}" for each in stated),
        controls=controls if live else [],
        progress=stage if isinstance(stage, Progress) else drawing.progress,
        waiting=isinstance(stage, Progress),
        failure=stage.reason[:300] if isinstance(stage, Failure) else "",
        then=drawing.then if live else None,
        code=code(request, drawing) if live and drawing.numbers else "",
        downloads=[(each.name, each.label) for each in drawing.downloads] if live else [],
    )


def code(request: Request, drawing: Drawing) -> str:
    """Python, in public names only, that prints each headline number."""
    numbers = drawing.numbers
    direct = any(number.code for number in numbers)
    lines = [(dedent(drawing.code).strip() if direct else "") or "import lsr"]
    if not all(number.code for number in numbers):
        own = {
            name: text for name, text in request.query.items() if request.topic.declares(name, [request.view])
        }
        arguments = [f'"{request.path or "/"}"', *(f"{name}={_literal(own[name])}" for name in own)]
        lines.append(f"figure = lsr.figure({', '.join(arguments)})")
    printed = [(each.name, each.code or f'figure.numbers["{each.name}"]') for each in numbers]
    prints = [f'print("{name}", {value})' for name, value in printed]
    return request.topic.finish_code("\n".join([*lines, "", *prints]))


def _literal(text: str) -> str:
    """A link's text as Python. Subsets such as "0110" and lists such as "1_0" must stay text."""
    try:
        return text if as_text(float(text)) == text and len(text) < 16 else repr(text).replace("'", '"')
    except ValueError:
        return repr(text).replace("'", '"')
