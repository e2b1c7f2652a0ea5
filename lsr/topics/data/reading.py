"""How a file was read or why it was not, the controls that correct that, and the files to take away."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lsr.data.examples import example_csv
from lsr.data.options import Options, ReadError, quoted
from lsr.figures.contract import Changes, Control, Picture
from lsr.figures.drawing import Button, Download, Drawing
from lsr.figures.settings import Choice, Values
from lsr.figures.upload import Upload
from lsr.topics.data.corrections import ROLES, changes_to, option_controls, roles_asked, roles_in, with_role
from lsr.topics.data.names import TITLES, short_names
from lsr.topics.data.study import Study

SHOWN_COLUMNS = 24


@dataclass(frozen=True)
class ColumnRole:
    """A column's menu, and what each role in it would change in the link."""

    menu: Control
    changes: Mapping[str, Changes]


@dataclass(frozen=True)
class ReadingPicture(Picture, script="reading.js"):
    """`trouble` is why the file, or a row's prediction, was refused. The controls in `cure` may mend that."""

    trouble: str
    cure: Sequence[Control]
    account: Sequence[str]
    notes: Sequence[str]
    roles: Sequence[ColumnRole]
    further_columns: int
    options: Sequence[Control]
    downloads: Sequence[tuple[str, str]]


def refusal(file: Upload, options: Options, error: ReadError) -> Drawing:
    roles, controls = roles_asked(error.columns, options), option_controls(options)
    named = re.findall(r"(\w+) option", str(error))
    picture = ReadingPicture(
        trouble=f"{quoted(file.name)} was not read. {error}",
        cure=[*_cure(options, error), *(each for each in controls if each["name"] in named)],
        account=[
            "Corrections here apply to this file. Your browser's Back button returns to what you had before."
        ],
        notes=[],
        roles=_menus(options, roles, {}, {}),
        further_columns=max(0, len(roles) - SHOWN_COLUMNS),
        options=[each for each in controls if each["name"] not in named],
        downloads=[],
    )
    return Drawing(picture, words={"state": "refused"})


def draw(study: Study, settings: Values) -> Iterator[Drawing]:
    data, options, example = study.data, study.options, study.example
    trouble, cure, downloads = "", list[Control](), _downloads(study, settings.ranker)
    try:
        if data.skipped_rows:  # their features were not needed for fitting, so nothing has looked at them yet
            study.predictions("bradley-terry")
    except ReadError as error:
        trouble, cure = f"A row without a ranking cannot be predicted. {error}", _cure(options, error)
        downloads = downloads[1:]
    cells = dict(zip(data.columns, data.first_cells, strict=True))
    picture = ReadingPicture(
        trouble=trouble,
        cure=cure,
        account=[
            " ".join([f"{study.file.name[:60]}.", *data.account()]),
            *(f"Warning: {each}" for each in data.warnings),
        ],
        notes=[*([example.credit, example.recipe] if example else []), *data.notices],
        roles=_menus(options, roles_in(data), cells, data.left_out),
        further_columns=max(0, len(data.columns) - SHOWN_COLUMNS),
        options=option_controls(options),
        downloads=[(each.name, each.label) for each in downloads],
    )
    yield Drawing(picture, facts={"rows": len(data.X)}, downloads=downloads)


def _cure(options: Options, error: ReadError) -> list[Control]:
    changes = changes_to(options, replace(options, missing=(*options.missing, error.cell)))
    return [Button(f"Treat {quoted(error.cell)} as missing", changes).control()] if error.cell else []


def _menus(
    options: Options, roles: dict[str, str], cells: dict[str, str], why: dict[str, str]
) -> list[ColumnRole]:
    """Among many columns, those with notable roles are shown."""
    notable = sorted(
        roles, key=lambda name: (roles[name] != "ranking", roles[name] in ("number", "categories", ""))
    )
    shown, menus = [name for name in roles if name in notable[:SHOWN_COLUMNS]], []
    for place, (name, short) in enumerate(zip(shown, short_names(shown, 20), strict=True)):
        label = f"{short} ({cells[name][:20]})" if cells.get(name) else short
        offered = ({} if roles[name] else {"": "detect"}) | {role: role for role in ROLES}
        menu = Choice(
            f"role{place}", label, None, offered, help=": ".join(filter(None, [name, why.get(name)]))
        )
        changes = {role: changes_to(options, with_role(options, roles, name, role)) for role in ROLES}
        menus.append(ColumnRole(menu.control(roles[name], Values()), changes))
    return menus


def _downloads(study: Study, ranker: str) -> list[Download]:
    """An upload is handed to `make` by the server, so that no result holds a copy of it."""
    title, own = (
        TITLES[ranker if study.data.features else "bradley-terry"],
        [study.file] if study.example else [],
    )
    how = study.options, study.curved, ranker
    return [
        Download("predictions.csv", "Predictions (CSV)", partial(_predictions, *how, *own)),
        Download("model.json", f"Model: {title} (JSON)", partial(_model, *how, *own)),
        *(Download(file.name, "This example (CSV)", partial(bytes, file.content)) for file in own),
        Download("template.csv", "Template (CSV)", _template),
    ]


def _predictions(options: Options, curved: bool, ranker: str, file: Upload) -> bytes:
    return Study(file, options, curved).predictions(ranker).to_csv()


def _model(options: Options, curved: bool, ranker: str, file: Upload) -> bytes:
    return Study(file, options, curved).model(ranker).to_json().encode()


def _template(*_upload: Upload) -> bytes:
    return example_csv("cafe")
