"""A model folder: parts made of data files, and a list of them with checksums."""

import gzip
import shutil
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING

from isal import igzip, isal_zlib

from lexnorm.errors import ModelError
from lexnorm.resources import scratch
from lexnorm.resources.model_list import (
    FORMAT,
    PACKED_SUFFIX,
    PLAIN_FORMAT,
    REMEDY,
    ModelList,
    StoredFile,
    checksum,
)
from lexnorm.resources.model_names import model_folder

if TYPE_CHECKING:
    from lexnorm.resources import Resources

__all__ = ["FORMAT", "SavedModel", "write_model"]

_WORTH_PACKING = 0.9  # a file that keeps more of its size than this only opens more slowly
_NEVER_PACKED = "labels/"  # an experiment that adapts the model names these files by their paths


def write_model(
    out: Path,
    language: str,
    parts: Mapping[str, Path],
    description: str = "",
    compact: bool = False,
) -> None:
    """The list is written last, so a folder that has it is whole."""
    for name, folder in parts.items():
        shutil.copytree(folder, out / name, copy_function=shutil.copyfile)
    paths = sorted({path for name in parts for path in (out / name).rglob("*") if path.is_file()})
    files = tuple(_store(path, out, compact) for path in paths)
    version = FORMAT if compact else PLAIN_FORMAT
    ModelList(version, language, description, tuple(sorted(parts)), files).write(out)


def _store(path: Path, out: Path, compact: bool) -> StoredFile:
    stored, packed = path, path.with_name(path.name + PACKED_SUFFIX)
    if compact and not packed.exists() and not path.is_relative_to(out / _NEVER_PACKED):
        # gzip unpacks several times as fast as xz. Without a time, equal files pack equally.
        content = gzip.compress(path.read_bytes(), mtime=0)
        if len(content) < _WORTH_PACKING * path.stat().st_size:
            packed.write_bytes(content)
            path.unlink()
            stored = packed
    name = stored.relative_to(out).as_posix()
    return StoredFile(name, stored.stat().st_size, checksum(stored), stored == packed)


class SavedModel:
    """Every file's size is checked at once, and a part's checksums when it is asked for."""

    def __init__(self, path: str | Path | None = None) -> None:
        try:
            folder = model_folder(path).resolve()
            listed = ModelList.read(folder)
            for file in listed.files:
                file.check_size(folder)
        except OSError as error:
            raise ModelError(f"cannot read {error.filename}: {error.strerror}") from None
        self._describe(folder, listed)

    def _describe(self, path: Path, listed: ModelList) -> None:
        self.path, self.listed = path, listed
        self.format = listed.format
        self.language = listed.language
        self.description = listed.description
        self.parts = list(listed.parts)
        self._ready: dict[str, Path] = {}

    def has(self, part: str) -> bool:
        return part in self.parts

    def part(self, name: str) -> Path:
        """The part's files. Those of a compact model are unpacked until this process ends."""
        if not self.has(name):
            raise ModelError(f"the model {self.path} has no part {name!r}")
        if name not in self._ready or not self._is_whole(name):
            self._ready[name] = self._prepare(name)
        return self._ready[name] / name

    def _is_whole(self, part: str) -> bool:
        """A long-running process may outlive its temporary files."""
        root, files = self._ready[part], self.listed.files_of(part)
        return all((root / file.unpacked_name).exists() for file in files)

    def _prepare(self, part: str) -> Path:
        files = list(self.listed.files_of(part))
        for file in files:
            file.check_sum(checksum(self.path / file.name), self.path)
        # Git and wheels drop the folder of a part that has no files.
        in_place = files and not any(file.packed for file in files)
        return self.path if in_place else self._unpack(part)

    def _unpack(self, part: str) -> Path:
        root = scratch.new_folder()
        (root / part).mkdir(parents=True)
        for file in self.listed.files_of(part):
            target = root / file.unpacked_name
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                with self._open(file) as stored, target.open("wb") as out:
                    shutil.copyfileobj(igzip.open(stored) if file.packed else stored, out)
            except (gzip.BadGzipFile, isal_zlib.error, EOFError):  # type: ignore[misc]
                raise ModelError(f"{self.path / file.name} is damaged; {REMEDY}") from None
        return root

    def _open(self, file: StoredFile) -> IO[bytes]:
        return (self.path / file.name).open("rb")

    def names_under(self, group: str) -> list[str]:
        """The names of the parts in `generators` or `resources`."""
        return [part.partition("/")[2] for part in self.parts if part.startswith(f"{group}/")]

    def folders(self) -> Mapping[str, Path]:
        return _Folders(self, "")

    @cached_property
    def resources(self) -> "Resources":
        from lexnorm.resources import Resources

        return Resources(_Folders(self, "resources/"))


class _Folders(Mapping[str, Path]):
    """The parts under a prefix, by name. One that is never used is never unpacked."""

    def __init__(self, model: SavedModel, prefix: str) -> None:
        self._model, self._prefix = model, prefix
        self._names = [part.removeprefix(prefix) for part in model.parts if part.startswith(prefix)]

    def __getitem__(self, name: str) -> Path:
        if name not in self:
            raise KeyError(name)
        return self._model.part(self._prefix + name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
