"""`lexnorm normalize` as Luigi tasks: one per shard, for any number of workers and machines."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import luigi
from luigi.cmdline_parser import CmdlineParser

from corpora.catalogue import file_checksum
from corpora.errors import DataError
from corpora.textfile import atomic_output
from lexnorm.errors import ModelError
from lexnorm.streams.engine import EngineSettings
from lexnorm.streams.files import open_format, write_pieces
from lexnorm.streams.format import Format, Record
from lexnorm.streams.layout import Layout
from lexnorm.streams.shards import joined_results, rewrite_shard, split_records
from pipeline.engine.code import code_of
from pipeline.engine.keys import digest

_MAX_SHARDS = 200  # splitting and joining hold all of them open


def _checksum(path: Path) -> str:
    """Every shard asks, so a file is read again only when it was touched."""
    status = path.stat()
    return _checksum_at(path, status.st_ino, status.st_size, status.st_ctime_ns)


@cache
def _checksum_at(path: Path, *_state: int) -> str:
    return file_checksum(path)


class _CorpusTask(luigi.Task):
    input_file = luigi.Parameter(description="The corpus; .gz works")
    model = luigi.Parameter(description="A saved model's folder")
    output_file = luigi.Parameter(description="Where the normalized corpus goes")
    shards = luigi.IntParameter(default=16, description="How many pieces to work on")
    workdir = luigi.Parameter(default="work", description="Holds the pieces; all workers share it")
    format = luigi.OptionalParameter(default=None, description="text, norm, csv, tsv or jsonl")
    column = luigi.OptionalParameter(default=None, description="Column or field with the text")
    output_column = luigi.OptionalParameter(default=None, description="Add the result as this")
    delimiter = luigi.OptionalParameter(default=None, description="Between cells, or 'tab'")
    changes = luigi.BoolParameter(description="Write each change's offsets and confidence")
    encoding = luigi.Parameter(default="utf-8", description="Of the files")
    threshold = luigi.OptionalFloatParameter(default=None, description="Least confidence, 0 to 1")
    protect = luigi.OptionalParameter(default=None, description="File of words to leave alone")
    replace = luigi.OptionalParameter(default=None, description="File of your own pairs")
    forbid = luigi.OptionalParameter(default=None, description="File of words never to write")
    spoken = luigi.BoolParameter(description="Also spell out numbers, dates and initials")

    def _format(self) -> Format:
        layout = Layout(
            self.format,
            self.column,
            self.output_column,
            self.delimiter,
            self.changes,
            self.encoding,
        )
        return open_format(layout, [self.input_file], self.spoken)

    def _settings(self) -> EngineSettings:
        return EngineSettings.from_files(
            Path(self.model),
            threshold=self.threshold,
            protect=self.protect,
            replace=self.replace,
            forbid=self.forbid,
            spoken=self.spoken,
            encoding=self.encoding,
        )

    def _current_key(self) -> str:
        """A hash of all that the result depends on, and of where it goes."""
        model = Path(self.model)
        model_files = sorted(path for path in model.rglob("*") if path.is_file())
        code = code_of((), ("lexnorm.streams.files", "lexnorm.streams.shards"))
        return digest(
            [
                _checksum(Path(self.input_file)),
                {path.relative_to(model).as_posix(): _checksum(path) for path in model_files},
                asdict(self._settings()) | {"model": None},
                asdict(self._format().layout),
                [self.shards, self.output_file, code.sources, code.versions],
            ]
        )[:20]

    def _folder(self, key: str) -> Path:
        return Path(self.workdir, "normalized", key)

    def _pieces(self, key: str, kind: str) -> list[Path]:
        return [self._folder(key) / f"{number}.{kind}.jsonl" for number in range(self.shards)]

    def _check_unchanged(self, key: str) -> None:
        if key != self._current_key():
            raise DataError("the input, the model or a word list changed meanwhile; run it again")


class SplitCorpus(_CorpusTask):
    key = luigi.Parameter()

    def output(self) -> list[luigi.LocalTarget]:
        return [luigi.LocalTarget(path) for path in self._pieces(self.key, "raw")]

    def run(self) -> None:
        def records() -> Iterator[Record]:
            yield from self._format().records([self.input_file])
            self._check_unchanged(self.key)

        self._folder(self.key).mkdir(parents=True, exist_ok=True)
        split_records(records(), self._pieces(self.key, "raw"))


class NormalizeShard(_CorpusTask):
    key = luigi.Parameter()
    number = luigi.IntParameter()

    def requires(self) -> SplitCorpus:
        return self.clone(SplitCorpus)

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(self._pieces(self.key, "normalized")[self.number])

    def run(self) -> None:
        self._check_unchanged(self.key)
        shard = self._pieces(self.key, "raw")[self.number]
        rewrite_shard(shard, Path(self.output().path), self._format(), self._settings())


class NormalizeCorpus(_CorpusTask):
    """Writes what `lexnorm normalize` would. After a failure, only unfinished shards run again."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        try:
            self._check_request()
        except (DataError, ModelError) as error:
            if CmdlineParser.get_instance():  # Luigi would bury the message in a traceback
                raise SystemExit(f"error: {error}") from None
            raise

    def _check_request(self) -> None:
        from lexnorm.saved_model import SavedModel

        source, target = Path(self.input_file), Path(self.output_file)
        if not source.is_file():
            raise DataError(f"cannot read {source}: there is no such file")
        if not target.absolute().parent.is_dir() or (target.exists() and not target.is_file()):
            raise DataError(f"cannot write {target}: it must be a file in an existing folder")
        if target.exists() and source.samefile(target):
            raise DataError(f"{target} is also the input, so no run could tell that it is done")
        if not 1 <= self.shards <= _MAX_SHARDS:
            raise DataError(f"--shards must be from 1 to {_MAX_SHARDS}, not {self.shards}")
        if not 0 <= (self.threshold or 0) <= 1:
            raise DataError(f"--threshold must be from 0 to 1, not {self.threshold}")
        SavedModel(Path(self.model))
        self._current_key()

    def requires(self) -> list[NormalizeShard]:
        key = self._current_key()
        return [self.clone(NormalizeShard, key=key, number=n) for n in range(self.shards)]

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(self.output_file)

    def complete(self) -> bool:
        receipt, target = self._receipt(self._current_key()), Path(self.output_file)
        if not (receipt.exists() and target.exists()):
            return False
        return json.loads(receipt.read_bytes())["sha256"] == _checksum(target)

    def run(self) -> None:
        key = self._current_key()
        results = self._pieces(key, "normalized")
        write_pieces(joined_results(results), self.output_file, self.encoding)
        with atomic_output(self._receipt(key)) as file:
            json.dump({"sha256": _checksum(Path(self.output_file))}, file)
        # They are two more copies of the corpus.
        for piece in (*self._pieces(key, "raw"), *results):
            piece.unlink(missing_ok=True)

    def _receipt(self, key: str) -> Path:
        return self._folder(key) / "done.json"
