"""The `GIZA++` program (Och & Ney 2003), with the schedule that Moses gives it."""

import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from wrappers.aligners.corpus import Corpus, Links
from wrappers.aligners.output import checked
from wrappers.program import run_program

_REMEDY = (
    "Build GIZA++ (github.com/moses-smt/giza-pp) and give its path as `aligner_program`,"
    " or set `aligner: thot` to align in process. Debian's `giza` packages are something else."
)
_OPTIONS = {
    "s": "source.vcb",
    "t": "target.vcb",
    "c": "corpus.snt",
    "coocurrencefile": "corpus.cooc",
    "o": "aligned",
    "m1": 5,
    "m2": 0,
    "mh": 5,
    "m3": 3,
    "m4": 3,
    "model4smoothfactor": 0.4,
    "nsmooth": 4,
    "p0": 0.999,
    "nodumps": 1,
    "onlyaldumps": 1,
}
_TARGETS_OF_A_SYMBOL = re.compile(r"\(\{([\d ]*)\}\)")
_LINES_PER_PAIR = 3  # the alignment is on the last of them


def align(corpus: Corpus, program: str) -> list[Links]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, lines in _input_files(corpus).items():
            (folder / file).write_text("\n".join(lines) + "\n", encoding="ascii")
        log = run_program(
            program,
            [part for option, value in _OPTIONS.items() for part in (f"-{option}", value)],
            remedy=_REMEDY,
            folder=folder,
            environment={"USER": "lexnorm"},  # it crashes when this is unset
        )
        output = folder / "aligned.A3.final"
        text = output.read_text(encoding="ascii", errors="replace") if output.exists() else ""
    return checked(parse_alignments(text), corpus, program, log, _REMEDY)


def parse_alignments(text: str) -> list[Links]:
    """Every third line of an A3 file is `NULL ({ 2 }) a ({ 1 3 })`, counting targets from 1."""
    return [
        [
            (source, int(target) - 1)
            for source, targets in enumerate(_TARGETS_OF_A_SYMBOL.findall(line)[1:])
            for target in targets.split()
        ]
        for line in text.splitlines()[_LINES_PER_PAIR - 1 :: _LINES_PER_PAIR]
    ]


def _input_files(corpus: Corpus) -> dict[str, list[str]]:
    """What plain2snt, snt2cooc and mkcls would write. Symbols are few: each is its own class."""
    files = {"corpus.snt": [f"1\n{' '.join(s)}\n{' '.join(t)}" for s, t in corpus]}
    together = {
        (int(s), int(t)) for source, target in corpus for s in ["0", *source] for t in target
    }
    files["corpus.cooc"] = [f"{source} {target}" for source, target in sorted(together)]
    for side, name in enumerate(("source.vcb", "target.vcb")):
        counts = Counter(symbol for pair in corpus for symbol in pair[side])
        files[name] = [f"{symbol} {symbol} {count}" for symbol, count in counts.items()]
        files[f"{name}.classes"] = [f"{symbol}\t{symbol}" for symbol in counts]
    return files
