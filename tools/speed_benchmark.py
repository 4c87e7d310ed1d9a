"""Compare the normalizer's speed and accuracy with symspellpy's, in one run.

Each program is timed as a whole process on one core, loading included.

example:
  python -m tools.speed_benchmark --model work/english/model
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from corpora.datasets import dataset
from corpora.message import Message
from corpora.norm import read_norm, write_norm
from lexnorm.metrics.end_to_end import ErrorReduction
from tools.symspell_baseline import SymSpellBaseline

# Tweets that `english` has met neither with labels nor without.
_UNSEEN = ("lexnorm2015/test", "han2011")
_SCORED = "multilexnorm/en/test"
_GROWTH = 10  # how many times larger the input of --memory is
_READ_BYTES = 1 << 16  # what a Linux pipe holds
_KIB_PER_MIB = 1024  # Linux gives the peak memory in KiB


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    first_output: float
    megabytes: float


def timed(command: Sequence[str | Path]) -> Run:
    core = min(os.sched_getaffinity(0))
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: os.sched_setaffinity(0, [core])
    )
    assert process.stdout is not None
    process.stdout.readline()
    first_output = time.perf_counter() - start
    while process.stdout.read(_READ_BYTES):
        pass
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed")
    seconds = time.perf_counter() - start
    return Run(
        seconds, usage.ru_utime + usage.ru_stime, first_output, usage.ru_maxrss / _KIB_PER_MIB
    )


def _write(texts: Sequence[str], path: Path) -> Path:
    path.write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
    return path


def _print_run(name: str, run: Run, tokens: int) -> None:
    print(
        f"  {name:<11}{run.seconds:7.1f} s ({run.processor_seconds:.1f} s of processor)"
        f"{tokens / run.seconds:9,.0f} words/s, first output {run.first_output:.1f} s,"
        f" {run.megabytes:,.0f} MB",
        flush=True,
    )


def _compare(title: str, texts: Sequence[str], normalize: list[str], path: Path) -> Run:
    _write(texts, path)
    tokens = sum(len(text.split()) for text in texts)
    print(f"{title}: {len(texts):,} tweets, {tokens:,} words")
    ours = timed([*normalize, path])
    _print_run("lexnorm", ours, tokens)
    theirs = timed([sys.executable, "-m", "tools.symspell_baseline", path])
    _print_run("symspellpy", theirs, tokens)
    print(f"  lexnorm's speed is {theirs.seconds / ours.seconds:.2f} times symspellpy's")
    return ours


def _accuracy(normalize: list[str], folder: Path) -> None:
    gold = dataset(_SCORED).messages()
    write_norm(gold, folder / "gold.norm")
    options: list[str | Path] = ["--format", "norm", "-o", folder / "ours.norm"]
    subprocess.run([*normalize, folder / "gold.norm", *options], check=True)
    correct = SymSpellBaseline().correct
    systems = {
        "lexnorm": read_norm(folder / "ours.norm"),
        "symspellpy": [Message(each.raw, tuple(map(correct, each.raw))) for each in gold],
    }
    for name, predicted in systems.items():
        score = ErrorReduction().score(gold, predicted)
        print(f"ERR on {_SCORED}, {name}: {score.value:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--model", required=True, metavar="DIR")
    parser.add_argument("--tweets", type=int, default=100_000, metavar="N")
    parser.add_argument("--memory", action="store_true", help="also run on ten times the tweets")
    args = parser.parse_args()
    normalize = [sys.executable, "-m", "tools.main", "normalize", "--model", args.model]
    texts = list(dataset("sentiment140").texts())
    # The corpus is sorted by label, so the sample is spread over all of it.
    sample = list(islice(texts[:: max(len(texts) // args.tweets, 1)], args.tweets))
    unseen = [text for name in _UNSEEN for text in dataset(name).texts()]
    with TemporaryDirectory() as name:
        folder = Path(name)
        large = _write(texts[: _GROWTH * args.tweets], folder / "large.txt")
        del texts  # a child's peak memory starts from its parent's
        small = _compare("Sentiment140", sample, normalize, folder / "seen.txt")
        _compare("New to the model", unseen, normalize, folder / "unseen.txt")
        _accuracy(normalize, folder)
        if args.memory:
            growth = timed([*normalize, large]).megabytes / small.megabytes
            print(f"Memory at {_GROWTH} times the input: {growth:.2f} times as much")


if __name__ == "__main__":
    main()
