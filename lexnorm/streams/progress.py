"""A progress bar on standard error, for input that takes a while."""

from collections.abc import Generator, Iterable, Sequence
from pathlib import Path

from lexnorm.streams.format import Record

_DELAY_SECONDS = 2  # a short run shows no bar


def with_progress(
    batches: Iterable[list[Record]], paths: Sequence[str | Path], encoding: str
) -> Generator[list[Record], None, None]:
    """The bar counts bytes. It has no end where their number is unknown: a pipe, a `.gz` file."""
    from tqdm import tqdm

    files = list(map(Path, paths))
    known = all(path.is_file() and path.suffix.lower() != ".gz" for path in files)
    total = sum(path.stat().st_size for path in files) if known else None
    with tqdm(total=total, unit="B", unit_scale=True, delay=_DELAY_SECONDS, leave=False) as bar:
        for batch in batches:
            yield batch
            source = "".join(it.before + it.spelling + it.after for it in batch)
            size = len(source.encode(encoding, "replace"))
            bar.update(size if total is None else min(size, total - bar.n))
