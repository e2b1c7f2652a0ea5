"""`lsr fit` and `lsr predict`. Slow libraries load only when a command runs."""

import argparse
import io
import sys
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from lsr.checks import as_count
from lsr.data.options import DECIMAL_MARKS, OUR_RANKERS, RANKERS, READINGS, ZERO_MEANINGS, Options, counted

if TYPE_CHECKING:
    from lsr.data.evaluation import Score


def add_commands(subparsers: Any) -> None:
    summary = "compare the rankers on a file of features and rankings"
    fit = subparsers.add_parser("fit", help=summary, description=summary)
    fit.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx, KEBI text or XARFF; - is standard input")
    fit.add_argument("--folds", type=int, default=10, help="folds of cross-validation (default: 10)")
    fit.add_argument("--ranker", choices=OUR_RANKERS, help="try only this one of ours, and save it")
    fit.add_argument("--save", metavar="MODEL", help="write the best of ours, fitted to all rows, as JSON")
    roles = fit.add_argument_group(
        "columns", "Names, numbers from 1 or ranges such as L1:L5, with commas between."
    )
    for flag, meaning in (
        ("--ranking", "the columns that hold the ranking"),
        ("--features", "use just these as features"),
        ("--ignore", "leave these out"),
        ("--categorical", "encode these as categories, even if they are numbers"),
    ):
        roles.add_argument(flag, action="append", default=[], metavar="COLUMNS", help=meaning)
    roles.add_argument("--reading", choices=READINGS, help="what numeric ranking columns hold")
    roles.add_argument("--zero", choices=ZERO_MEANINGS, help="what a rank of 0 means")
    _add_file_options(fit)
    fit.set_defaults(run=run_fit)

    summary = "rank the labels for each row of a file, with a saved model"
    predict = subparsers.add_parser("predict", help=summary, description=summary)
    predict.add_argument("model", metavar="MODEL", help="JSON from `lsr fit --save` or from the app")
    predict.add_argument("file", metavar="FILE", help="has the model's feature columns, in any order")
    predict.add_argument("-o", "--output", metavar="CSV", help="write here, not to standard output")
    _add_file_options(predict)
    predict.set_defaults(run=run_predict)


def _add_file_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the file", "All are detected unless given.")
    group.add_argument("--sheet", help="the sheet of a workbook")
    group.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether columns have names")
    group.add_argument("--decimal", choices=DECIMAL_MARKS, metavar="MARK", help='"." or ","')
    named = {"tab": "\t", "\\t": "\t", "space": " "}
    group.add_argument(
        "--separator", type=lambda text: named.get(text, text), help="a character, tab or space"
    )
    group.add_argument("--encoding", help="such as cp1251 or shift_jis")


def run_fit(args: argparse.Namespace) -> None:
    from lsr.data.evaluation import cross_validate, scores, splits
    from lsr.data.model import fit_model
    from lsr.data.reader import read_dataset

    as_count("--folds", args.folds, least=2)
    _check_output(args.save, inputs=[args.file])
    data = read_dataset(_source(args.file), _options(args))
    sizes = [counted(len(data.X), "row"), counted(len(data.features), "feature")]
    _say([f"{', '.join(sizes)}, {len(data.labels)} labels: {', '.join(data.labels)}", *data.account()])
    _say(_remarks(data.notices, data.warnings))
    rankers = ["constant", args.ranker] if args.ranker else list(RANKERS)
    count = len(splits(data.ranks, args.folds))
    done = []
    for fold in cross_validate(data.X, data.ranks, rankers, args.folds):
        done.append(fold)
        if sys.stderr.isatty():
            progress = (
                f"{len(done)} of {count * len(rankers)} fits" if len(done) < count * len(rankers) else ""
            )
            print(f"\r{progress:30}\r", end="", file=sys.stderr, flush=True)
    results = scores(done)
    _say(_table(results, count))
    if args.save:
        best = max((name for name in OUR_RANKERS if name in results), key=lambda name: results[name].mean)
        model = fit_model(data, best)
        Path(args.save).write_text(model.to_json(), encoding="ascii")
        relaxed = " Its cone program had to be relaxed." if model.relaxed else ""
        _say([f"Saved {RANKERS[best]}, fitted to all rows, as {args.save}.{relaxed}"])


def _table(results: dict[str, "Score"], folds: int) -> list[str]:
    lines = ["", f"Kendall's tau on held-out rows: mean and standard deviation over {folds} folds"]
    lines += [
        f"  {RANKERS[name]:<22}{score.mean:6.3f} ± {score.spread:.3f}" for name, score in results.items()
    ]
    if pairwise := results.get("improper"):
        lines.append(f"The pairwise tournament had a cycle in {pairwise.cyclic:,} of {pairwise.rows:,} rows.")
    if (proper := results.get("proper")) and proper.relaxed:
        lines.append(f"ProperRanker relaxed its cone program in {proper.relaxed} of {folds} folds.")
    return lines


def run_predict(args: argparse.Namespace) -> None:
    from lsr.data.model import load_model, predict_file

    _check_output(args.output, inputs=[args.model, args.file])
    predictions = predict_file(load_model(args.model), _source(args.file), _options(args))
    _say(_remarks(predictions.remarks.notices, predictions.remarks.warnings), sys.stderr)
    if args.output:
        Path(args.output).write_bytes(predictions.to_csv())
    else:
        sys.stdout.buffer.write(predictions.to_csv())
        sys.stdout.buffer.flush()


def _source(name: str) -> Any:
    return sys.stdin.buffer if name == "-" else name


def _options(args: argparse.Namespace) -> Options:
    return Options(
        **{field.name: getattr(args, field.name) for field in fields(Options) if field.name in args}
    )


def _check_output(name: str | None, inputs: list[str]) -> None:
    """Before the work, so that a long fit is not lost to a mistyped folder."""
    if name is None:
        return
    path = Path(name)
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(f"Cannot write {name}: it must be a file in a folder that exists.")
    if path.exists() and any(Path(other).exists() and path.samefile(other) for other in inputs):
        raise ValueError(f"Writing {name} would overwrite the input.")


def _remarks(notices: Iterable[str], warnings: Iterable[str]) -> list[str]:
    return [*(f"Note: {text}" for text in notices), *(f"Warning: {text}" for text in warnings)]


def _say(lines: Iterable[str], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")  # labels may not fit the terminal's encoding
    for line in lines:
        print(line, file=stream, flush=True)
