"""Train a normalizer on your own data.

DIR gets the model, a report on a held-out fifth of the labels, and the experiment files.

examples:
  lexnorm train --labelled chats.norm --language nl --out dutch
  lexnorm train --labelled corrections.csv --unlabelled logs.txt --out support
  lexnorm train --labelled slang.tsv --out slang          # only a list of pairs
  lexnorm train --unlabelled tweets.txt.gz --out tweets   # no labels at all
  lexnorm train --adapt work/english/model --labelled ours.csv --out ours
"""

import argparse
import shutil
from pathlib import Path

from corpora.errors import DataError
from tools.options import add_encoding, positive_integer

_EXPERIMENTS = ("experiment.yaml", "final.yaml")
_RESULTS = ("model", "report.html", "results.json", "predictions", "lexicons", *_EXPERIMENTS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    data = parser.add_argument_group("what it learns from")
    for option, meaning in (
        ("--labelled", ".norm, W-NUT .json, Han & Baldwin's layout, or a table of corrections"),
        ("--unlabelled", "raw text, a message a line, or a CSV, TSV or JSON Lines file"),
    ):
        data.add_argument(
            option, nargs="+", action="extend", default=[], metavar="FILE", help=meaning
        )
    data.add_argument("--adapt", type=Path, metavar="DIR|en", help="a model to start from")
    data.add_argument(
        "--format",
        choices=("norm", "wnut", "han", "li", "liu", "sentences", "pairs", "csv", "tsv"),
        help="of the labelled files (default: by extension and layout)",
    )
    data.add_argument("--column", metavar="NAME", help="that holds the unlabelled text")
    add_encoding(parser)
    language = parser.add_argument_group("the language")
    language.add_argument("--language", metavar="CODE", help="such as de, or tr+de (default: en)")
    language.add_argument(
        "--word-list", type=Path, metavar="FILE", help="standard words, with or without counts"
    )
    language.add_argument(
        "--pronunciations", type=Path, metavar="FILE", help="a dictionary in CMUdict's layout"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for the results")
    parser.add_argument("--workdir", type=Path, metavar="DIR", help="(default: OUT/work)")
    parser.add_argument(
        "--workers", type=positive_integer, default=2, metavar="N", help="stages at once (2)"
    )
    parser.add_argument("--seed", type=positive_integer, default=1, metavar="N")


def run(args: argparse.Namespace) -> int:
    from dataclasses import fields

    import yaml

    from pipeline.config.own_data import OwnData
    from pipeline.engine import running
    from pipeline.stages.trained import TrainedModel

    out = args.out.expanduser().resolve()
    _check_destination(out, [*args.labelled, *args.unlabelled, args.adapt, args.word_list])
    data = OwnData(**{field.name: getattr(args, field.name) for field in fields(OwnData)})
    documents = data.experiments()
    workdir = args.workdir or out / "work"
    drafts = workdir / "drafts" / out.name
    drafts.mkdir(parents=True, exist_ok=True)
    for name, document in zip(_EXPERIMENTS, documents, strict=True):
        text = yaml.safe_dump(document, sort_keys=False, allow_unicode=True)
        (drafts / name).write_text(text, encoding="utf-8")
    scored, final = (str(drafts / name) for name in _EXPERIMENTS)
    task = TrainedModel(experiment=scored, final=final, workdir=str(workdir), title=out.name)
    if status := running.run(task, args.workers):
        return status
    _replace_results(out, [task.folder, drafts])
    print(f"The model is {args.out / 'model'}, and the report {args.out / 'report.html'}")
    if (out / "lexicons").exists():
        print(f"Pairs induced from the text, to review: {args.out / 'lexicons' / 'induced.tsv'}")
    return 0


def _check_destination(out: Path, inputs: list[str | Path | None]) -> None:
    """Training must replace neither its own input nor anything that it didn't write."""
    if out.is_file():
        raise DataError(f"--out {out} is a file; name a folder")
    for path in (Path(name).expanduser().resolve() for name in inputs if name):
        if path == out or any(path.is_relative_to(out / name) for name in _RESULTS):
            raise DataError(f"training would replace {path}; copy it, or choose another --out")
    foreign = [name for name in _RESULTS if (out / name).exists()]
    if foreign and not (out / _EXPERIMENTS[-1]).exists():
        raise DataError(f"{out / foreign[0]} is in the way; move it, or choose another --out")


def _replace_results(out: Path, folders: list[Path]) -> None:
    """Everything is copied before anything is replaced, so a full disk leaves the old results."""
    from tempfile import TemporaryDirectory

    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out, prefix=".") as scratch:
        new = Path(scratch, "new")
        for folder in folders:
            shutil.copytree(folder, new, dirs_exist_ok=True)
        for name in reversed(_RESULTS):
            if (out / name).exists():
                (out / name).rename(Path(scratch, name))
            if (new / name).exists():
                (new / name).rename(out / name)
