"""The `fast_align` program (Dyer, Chahuneau & Smith 2013)."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from wrappers.aligners.corpus import Corpus, Links
from wrappers.aligners.output import checked
from wrappers.program import run_program

_REMEDY = (
    "Build fast_align (github.com/clab/fast_align) and give its path as `aligner_program`,"
    " or set `aligner: thot` to align in process."
)
_LINK = re.compile(r"(\d+)-(\d+)")


def align(corpus: Corpus, program: str) -> list[Links]:
    with TemporaryDirectory() as folder:
        text, output = Path(folder, "corpus"), Path(folder, "links")
        lines = (" ".join([*source, "|||", *target]) + "\n" for source, target in corpus)
        text.write_text("".join(lines), encoding="ascii")
        log = run_program(
            program,
            ["-i", text, "-d", "-o", "-v"],
            remedy=_REMEDY,
            stdout=output,
            environment={"OMP_NUM_THREADS": "1"},
        )
        links = [
            [(int(i), int(j)) for i, j in _LINK.findall(line)]
            for line in output.read_text(encoding="ascii", errors="replace").splitlines()
        ]
    return checked(links, corpus, program, log, _REMEDY)
