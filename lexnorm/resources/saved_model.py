"""A model folder: parts made of data files, and a list of them with checksums."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lexnorm.errors import ModelError

if TYPE_CHECKING:
    from lexnorm.resources import Resources

FORMAT = 1
_LIST = "model.json"
_REMEDY = "copy the model again, or train it again"


def write_model(out: Path, language: str, parts: Mapping[str, Path], description: str = "") -> None:
    """The list is written last, so a folder that has it is whole."""
    for name, folder in parts.items():
        shutil.copytree(folder, out / name, copy_function=shutil.copyfile)
    files = {
        path.relative_to(out).as_posix(): {"size": path.stat().st_size, "sha256": _sha256(path)}
        for path in sorted(out.rglob("*"))
        if path.is_file()
    }
    record = {
        "format": FORMAT,
        "language": language,
        "description": description,
        "parts": sorted(parts),
        "files": files,
    }
    (out / _LIST).write_text(json.dumps(record, indent=1), encoding="utf-8")


class SavedModel:
    """Every file's size is checked at once, and a part's checksums when it is asked for."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser().resolve()
        if (self.path / "model" / _LIST).is_file():  # the folder of a run's results
            self.path /= "model"
        try:
            record = json.loads(self._list().read_bytes())
            self.format = version = int(record["format"])
            if version <= FORMAT:
                self.language: str = record["language"]
                self.description: str = record["description"]
                self.parts: list[str] = list(record["parts"])
                self._files = {n: (f["size"], f["sha256"]) for n, f in record["files"].items()}
        except ModelError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError(f"{self.path / _LIST} is cut off or damaged; {_REMEDY}") from None
        if version > FORMAT:
            raise ModelError(
                f"{self.path / _LIST} has format {version}, and this lexnorm reads formats up to"
                f" {FORMAT}; upgrade lexnorm"
            )
        for name, (size, _) in self._files.items():
            self._check_size(self.path / name, size)
        self._verified: set[str] = set()

    def _list(self) -> Path:
        if (self.path / _LIST).is_file():
            return self.path / _LIST
        inner = sorted([*self.path.glob(f"*/{_LIST}"), *self.path.glob(f"model/*/{_LIST}")])
        advice = "make a model with `luigi --module pipeline FullExperiment` or `lexnorm train`"
        if inner:
            advice = f"did you mean {inner[0].parent}?"
        raise ModelError(f"{self.path / _LIST} is missing, so this is no model folder; {advice}")

    @staticmethod
    def _check_size(path: Path, size: int) -> None:
        if not path.is_file():
            raise ModelError(f"{path} is missing; {_REMEDY}")
        if (found := path.stat().st_size) != size:
            fault = "cut off" if found < size else "altered"
            raise ModelError(f"{path} is {fault}: {found:,} bytes, not {size:,}; {_REMEDY}")

    def has(self, part: str) -> bool:
        return part in self.parts

    def part(self, name: str) -> Path:
        if not self.has(name):
            raise ModelError(f"the model {self.path} has no part {name!r}")
        if name not in self._verified:
            for file, (_, checksum) in self._files.items():
                if file.startswith(f"{name}/") and _sha256(self.path / file) != checksum:
                    raise ModelError(f"{self.path / file} fails its checksum; {_REMEDY}")
            self._verified.add(name)
        return self.path / name

    def names_under(self, group: str) -> list[str]:
        """The names of the parts in `generators` or `resources`."""
        return [part.partition("/")[2] for part in self.parts if part.startswith(f"{group}/")]

    def folders(self) -> Mapping[str, Path]:
        return _Folders(self)

    @cached_property
    def resources(self) -> "Resources":
        from lexnorm.resources import Resources

        names = self.names_under("resources")
        return Resources({name: self.part(f"resources/{name}") for name in names})


class _Folders(Mapping[str, Path]):
    """The parts by name. One that is never used is never read."""

    def __init__(self, model: SavedModel) -> None:
        self._model = model

    def __getitem__(self, name: str) -> Path:
        if not self._model.has(name):
            raise KeyError(name)
        return self._model.part(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._model.parts)

    def __len__(self) -> int:
        return len(self._model.parts)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
