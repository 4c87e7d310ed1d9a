"""Rewrite noisy text as standard text, leaving all else as it was.

examples:
  echo "c u 2moro" | lexnorm normalize --model work/starter/model
  lexnorm normalize tweets.txt.gz --model DIR -o clean.txt.gz --jobs 4
  lexnorm normalize survey.csv --model DIR --column answer --output-column clean
  lexnorm normalize chat.jsonl --model DIR --column body --changes
  lexnorm normalize notes.txt --model DIR --protect names.txt --threshold 0.8
  lexnorm normalize mail.txt --model DIR --only spelling --diff
"""

import argparse
import os
import signal
import sys

from corpora.errors import DataError
from corpora.textfile import STANDARD_STREAM
from lexnorm.streams.layout import FORMAT_NAMES, Layout
from tools import options

_KILLED_STATUS = 128  # shells report death by a signal as this plus its number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: standard input")
    options.add_model(parser)
    options.add_output(parser)
    parser.add_argument(
        "--jobs", type=options.positive_integer, default=1, metavar="N", help="cores to use"
    )
    parser.add_argument("--no-progress", action="store_true", help="show no progress bar")
    group = parser.add_argument_group("files")
    group.add_argument("--format", choices=FORMAT_NAMES, help="default: by extension, else text")
    group.add_argument("--column", metavar="NAME", help="column or field with the text")
    group.add_argument(
        "--output-column", metavar="NAME", help="add the result as a new column or field"
    )
    group.add_argument(
        "--delimiter", metavar="CHAR", help="between cells, or 'tab' (default: as in the header)"
    )
    group.add_argument(
        "--changes",
        action="store_true",
        help="write JSON Lines with each change's offsets, kind, confidence and alternatives",
    )
    group.add_argument(
        "--diff", action="store_true", help="show each changed message before and after"
    )
    group.add_argument(
        "--plain-cells",
        action="store_true",
        help="put no ' before a cell that a spreadsheet would run as a formula",
    )
    options.add_encoding(parser)
    options.add_adjustments(parser)
    parser.add_argument(
        "--spoken", action="store_true", help="also spell out numbers, dates and initials"
    )


def run(args: argparse.Namespace) -> None:
    from lexnorm.streams.files import normalize_files

    # Unwind on `kill` as on an error, so that no half-written file stays behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(_KILLED_STATUS + number))
    settings = options.engine_settings(args, args.spoken)
    if args.diff and args.output != STANDARD_STREAM:
        # `-o` may name the input, which the view would then replace.
        raise DataError("--diff writes to standard output; leave out -o")
    on_screen = args.output == STANDARD_STREAM and sys.stdout.isatty()
    layout = Layout(
        args.format,
        args.column,
        args.output_column,
        args.delimiter,
        args.changes,
        args.encoding,
        plain_cells=args.plain_cells,
        diff=args.diff,
        coloured=bool(on_screen or os.getenv("FORCE_COLOR")) and not os.getenv("NO_COLOR"),
    )
    # On one screen, a bar would break into the output or into what is being typed.
    typed = not args.files and sys.stdin.isatty()
    progress = sys.stderr.isatty() and not (args.no_progress or args.diff or on_screen or typed)
    paths = args.files or [STANDARD_STREAM]
    normalize_files(paths, args.output, layout, settings, args.jobs, progress)
