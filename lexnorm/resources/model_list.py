"""A model's `model.json`: its parts, and each file with its size and checksum."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, Self

from lexnorm.errors import ModelError
from lexnorm.resources.model_names import LIST

PLAIN_FORMAT = 1
FORMAT = 2  # the compact form, in which a file may be compressed
PACKED_SUFFIX = ".gz"
REMEDY = "copy the model again, or train it again"


class StoredFile(NamedTuple):
    """The name, size and checksum are those of the file as it lies in the folder."""

    name: str
    size: int
    sha256: str
    packed: bool = False

    @property
    def unpacked_name(self) -> str:
        return self.name.removesuffix(PACKED_SUFFIX) if self.packed else self.name

    def check_size(self, folder: Path) -> None:
        path = folder / self.name
        if not path.is_file():
            raise ModelError(f"{path} is missing; {REMEDY}")
        if (found := path.stat().st_size) != self.size:
            fault = "cut off" if found < self.size else "altered"
            raise ModelError(f"{path} is {fault}: {found:,} bytes, not {self.size:,}; {REMEDY}")

    def check_sum(self, found: str, folder: Path) -> None:
        if found != self.sha256:
            raise ModelError(f"{folder / self.name} fails its checksum; {REMEDY}")


class ModelList(NamedTuple):
    format: int
    language: str
    description: str
    parts: tuple[str, ...]
    files: tuple[StoredFile, ...]

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / LIST
        if not path.is_file():
            inner = sorted([*folder.glob(f"*/{LIST}"), *folder.glob(f"model/*/{LIST}")])
            advice = "make a model with `luigi --module pipeline FullExperiment` or `lexnorm train`"
            if inner:
                advice = f"did you mean {inner[0].parent}?"
            raise ModelError(f"{path} is missing, so this is no model folder; {advice}")
        try:
            record = json.loads(path.read_bytes())
            if (version := _of_type(int, record["format"])) <= FORMAT:
                return cls._of(record)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelError(f"{path} is cut off or damaged; {REMEDY}") from None
        raise ModelError(
            f"{path} has format {version}, and this lexnorm reads formats up to {FORMAT};"
            " upgrade lexnorm"
        )

    @classmethod
    def _of(cls, record: Any) -> Self:
        files = tuple(
            StoredFile(_inner(name), _of_type(int, it["size"]), it["sha256"], "packed" in it)
            for name, it in record["files"].items()
        )
        parts = tuple(map(_inner, _of_type(list, record["parts"])))
        language = _of_type(str, record["language"])
        listed = cls(record["format"], language, record["description"], parts, files)
        if listed.format < PLAIN_FORMAT or not language:
            raise ValueError
        # An optional part that dropped out of `parts` would change the answers silently.
        if {file for part in parts for file in listed.files_of(part)} != set(files):
            raise ValueError
        return listed

    def write(self, folder: Path) -> None:
        files = {
            file.name: {"size": file.size, "sha256": file.sha256}
            | ({"packed": "gzip"} if file.packed else {})
            for file in self.files
        }
        text = json.dumps(self._asdict() | {"files": files}, indent=1)
        (folder / LIST).write_text(text, encoding="utf-8")

    def files_of(self, part: str) -> Iterable[StoredFile]:
        return (file for file in self.files if file.name.startswith(f"{part}/"))

    def digest(self) -> str:
        """Tells models apart, wherever they lie."""
        return hashlib.sha256(json.dumps(self).encode()).hexdigest()


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _of_type(wanted: type, value: Any) -> Any:
    if type(value) is not wanted:
        raise TypeError
    return value


def _inner(name: str) -> str:
    """Names become paths to write to, so none may lead out of its folder."""
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or not path.parts or "\0" in name:
        raise ValueError
    return name
