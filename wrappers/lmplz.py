"""Language model estimation by KenLM's own `lmplz`, in place of `wrappers.kneser_ney`."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from wrappers.kenlm import arpa_line
from wrappers.kneser_ney import Text, min_count_per_order, sentences_of
from wrappers.program import find_program, run_program

_REMEDY = (
    "Build KenLM's lmplz (github.com/kpu/kenlm) and give its path as `language_model.program`,"
    " or set `estimator: builtin` to use the built-in estimator."
)
_MEMORY = "1G"  # it sorts on disk beyond this; its own default is 80% of the machine


def estimate(
    text: Text,
    arpa_path: Path,
    order: int,
    min_counts: Sequence[int] = (1,),
    program: str | Path = "lmplz",
) -> None:
    """Takes what `wrappers.kneser_ney.estimate` takes, and writes the same model."""
    pruned_up_to = [least - 1 for least in min_count_per_order(order, min_counts)]
    find_program(program, _REMEDY)
    with TemporaryDirectory(dir=arpa_path.parent) as folder:
        escaped = Path(folder) / "text"
        with escaped.open("w", encoding="utf-8", newline="\n") as lines:
            lines.writelines(arpa_line(sentence) + "\n" for sentence in sentences_of(text))
        arguments = ["--order", order, "--prune", *pruned_up_to, "--discount_fallback"]
        arguments += ["--memory", _MEMORY, "--temp_prefix", f"{folder}/"]
        run_program(program, arguments, remedy=_REMEDY, stdin=escaped, stdout=arpa_path)
