"""`lsr fit` and `lsr predict`. Slow libraries load only when a command runs."""

import argparse
import io
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import fields
from math import comb
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from lsr.checks import as_count
from lsr.data.options import OUR_RANKERS, RANKERS, Options, counted
from lsr.files import check_writable, write_whole

if TYPE_CHECKING:
    from lsr.data.evaluation import Score
    from lsr.data.reader import Dataset

_FILE_OPTIONS = ("case", "label", "missing", "decimal", "header", "sheet", "separator", "encoding")
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " "}


def add_commands(subparsers: Any) -> None:
    summary = "compare the rankers on a file of rankings or comparisons"
    fit = subparsers.add_parser("fit", help=summary, description=summary)
    fit.add_argument(
        "file", metavar="FILE", help="CSV, a workbook, JSON Lines, Parquet…; - is standard input"
    )
    fit.add_argument(
        "--folds", type=int, help="folds of cross-validation (default: 10, or 2 for a large file)"
    )
    fit.add_argument("--ranker", choices=OUR_RANKERS, help="try only this ranker, and save it")
    fit.add_argument(
        "--save",
        metavar="MODEL",
        help="write the best ranker that is no baseline, fitted to all rows, as JSON",
    )
    fit.add_argument("--curved", action="store_true", help="give the linear rankers curved features")
    _add_options(fit, [option.name for option in fields(Options)])
    fit.set_defaults(run=run_fit)

    summary = "rank the labels for each row of a file, with a saved model"
    predict = subparsers.add_parser("predict", help=summary, description=summary)
    predict.add_argument("model", metavar="MODEL", help="JSON from `lsr fit --save` or from the app")
    predict.add_argument("file", metavar="FILE", help="has the model's feature columns, in any order")
    predict.add_argument("-o", "--output", metavar="CSV", help="write here, not to standard output")
    _add_options(predict, _FILE_OPTIONS)
    predict.set_defaults(run=run_predict)


def _add_options(parser: argparse.ArgumentParser, names: Iterable[str]) -> None:
    about = "Detected unless given. Columns are names, numbers from 1 or ranges such as L1:L5, with commas."
    group = parser.add_argument_group("how the file is read", about)
    special: dict[str, dict[str, Any]] = {
        "header": {"action": argparse.BooleanOptionalAction},
        "separator": {"type": lambda text: _SEPARATORS.get(text, text)},
        "decimal": {"choices": ".,", "metavar": "MARK"},
    }
    for option in (option for option in fields(Options) if option.name in names):
        usual = (
            {"action": "append"} if option.default == () else {"choices": option.metadata["choices"] or None}
        )
        group.add_argument(
            f"--{option.name}", help=option.metadata["meaning"], **special.get(option.name, usual)
        )


def run_fit(args: argparse.Namespace) -> None:
    from lsr.data.model import fit_model
    from lsr.data.reader import read_dataset

    if args.folds is not None:
        as_count("--folds", args.folds, least=2)
    _check_output(args.save, inputs=[args.file])
    data = read_dataset(_source(args.file), _options(args))
    sizes = [counted(len(data.X), "row"), counted(len(data.features), "feature")]
    _say([f"{', '.join(sizes)}, {len(data.labels)} labels: {', '.join(data.labels)}", *data.account()])
    _say(_remarks(data.notices, data.warnings))
    if data.reading == "comparisons" or not data.features:
        _say(_leaderboard(data))
    best = "bradley-terry"  # the only one that needs no features
    if data.features:
        results = _compare(data, args)
        best = max((name for name in OUR_RANKERS if name in results), key=lambda name: results[name].mean)
    elif args.curved or args.ranker not in (None, best):
        _say(["With no features there is only the leaderboard, so --ranker and --curved do not apply."])
    if args.save:
        model = fit_model(data, best, args.curved and bool(data.features))
        write_whole(args.save, model.to_json())
        relaxed = " Its cone program had to be relaxed." if model.relaxed else ""
        _say([f"Saved {RANKERS[best]}, fitted to all rows, as {args.save}.{relaxed}"])


def _leaderboard(data: "Dataset") -> Iterator[str]:
    from lsr.learn.leaderboard import leaderboard

    board, width = leaderboard(data.ranks, data.weights), max(map(len, data.labels))
    ignoring = ", ignoring the features" if data.features else ""
    yield f"\nLeaderboard{ignoring}: Bradley-Terry scores in log-odds, each with its own 95% interval"
    for j in (-board.scores).argsort(kind="stable"):
        score = f"{board.scores[j]:z6.2f}" if board.linked[j] else "     ?"
        record = f"won {board.wins[j]:,.10g}, lost {board.losses[j]:,.10g}"
        yield f"  {data.labels[j]:<{width}} {score}  ({board.low[j]:z5.2f} to {board.high[j]:z5.2f})  {record}"
    if not board.linked.all():
        yield "A score marked ? has no finite estimate: wins do not lead both to and from the other labels."


def _compare(data: "Dataset", args: argparse.Namespace) -> "dict[str, Score]":
    from tqdm import tqdm

    from lsr.data import evaluation

    rankers = ["constant", args.ranker] if args.ranker else list(RANKERS)
    quick = args.folds is None and len(data.X) * comb(len(data.labels), 2) > evaluation.LARGE
    if spared := quick and not args.ranker and len(data.labels) > evaluation.QUICK_LOGISTIC_LABELS:
        rankers.remove("logistic")
    asked, most = (evaluation.QUICK_FOLDS, evaluation.QUICK_ROWS) if quick else (args.folds or 10, None)
    folds = len(evaluation.splits(data.ranks, asked, data.weights))
    fits = evaluation.cross_validate(data.X, data.ranks, rankers, asked, data.weights, args.curved, most)
    results = evaluation.scores(tqdm(fits, total=folds * len(rankers), unit="fit", leave=False, disable=None))
    behind = {
        name: f"   behind the best by {gap:.3f} (95%: {gap - margin:.3f} to {gap + margin:.3f})"
        for name, (gap, margin) in evaluation.shortfalls(results).items()
    }
    _say(["", f"Kendall's tau on held-out rows: mean and standard deviation over {folds} folds"])
    _say(f"  {RANKERS[n]:<22}{s.mean:6.3f} ± {s.spread:.3f}{behind.get(n, '')}" for n, s in results.items())
    _say([evaluation.outcome(results)])
    if quick:
        _say([f"The file is large, so each fold scored at most {most:,} rows. With --folds, all are scored."])
    if spared:
        _say(
            ["Pairwise logistic, which is slow with so many labels, was left out. With --folds, it is tried."]
        )
    if pairwise := results.get("improper"):
        _say([f"The pairwise tournament had a cycle in {pairwise.cyclic:,} of {pairwise.rows:,} rows."])
    _say(evaluation.method_notes(results, asked))
    return results


def run_predict(args: argparse.Namespace) -> None:
    from lsr.data.model import load_model, predict_file

    _check_output(args.output, inputs=[args.model, args.file])
    predictions = predict_file(load_model(args.model), _source(args.file), _options(args))
    _say(_remarks(predictions.remarks.notices, predictions.remarks.warnings), sys.stderr)
    if args.output:
        write_whole(args.output, predictions.to_csv())
    else:
        sys.stdout.buffer.write(predictions.to_csv())
        sys.stdout.buffer.flush()


def _source(name: str) -> Any:
    return sys.stdin.buffer if name == "-" else name


def _options(args: argparse.Namespace) -> Options:
    given: dict[str, Any] = {field.name: getattr(args, field.name, None) for field in fields(Options)}
    return Options(**given)


def _check_output(name: str | None, inputs: list[str]) -> None:
    """Before the work, so that a long fit is not lost to a mistyped folder."""
    if name is not None:
        if Path(name).is_file() and any(map(Path(name).samefile, filter(os.path.exists, inputs))):
            raise ValueError(f"Writing {name} would overwrite the input.")
        check_writable(name)


def _remarks(notices: Iterable[str], warnings: Iterable[str]) -> list[str]:
    return [*(f"Note: {text}" for text in notices), *(f"Warning: {text}" for text in warnings)]


def _say(lines: Iterable[str], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")  # labels may not fit the terminal's encoding
    for line in lines:
        print(line, file=stream, flush=True)
