"""Replacing results in a folder that may also hold someone's own files.

A file is ours only if a record lists it with the checksum that it still has. No other is deleted.
"""

import filecmp
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from pipeline.engine.keys import file_digest
from pipeline.engine.manifest import Files, read_record
from pipeline.engine.messages import say

_KEPT = "kept"
_MODEL_LIST = "model.json"


def recorded_files(record: Path) -> Files | None:
    """None if there is no such record, or the file is something else of the same name."""
    content = read_record(record) if record.is_file() else None
    files = content.get("files") if isinstance(content, dict) else None
    if not isinstance(files, dict):
        return None
    summed = all(isinstance(file, dict) and "sha256" in file for file in files.values())
    return files if summed else None


def replace_results(folder: Path, new: Path, written: Files, record: str) -> None:
    """Delete what is still as `written`, and move in the files of `new`, its `record` first.

    Other files stay where they are, or go to `kept/` if a new one needs their place. So wherever
    this is interrupted, none of them is lost, and the results that are left come from one run.
    """
    folder.mkdir(parents=True, exist_ok=True)
    ours = _proven(folder, written)
    obstacles = [it for it in _obstacles(folder, new, ours) if it != folder / record]
    _set_aside(folder, obstacles)
    for path in ours:
        path.unlink(missing_ok=True)
    inner = {it for path in ours for it in path.parents if folder in it.parents}
    for path in sorted(inner, reverse=True):
        with suppress(OSError):  # it holds something else too
            path.rmdir()
    shutil.move(new / record, folder / record)
    _move_in(new, folder)


def _proven(folder: Path, written: Files) -> set[Path]:
    real = folder.resolve()
    ours = {
        folder / name
        for name, listed in written.items()
        # What a link leads to lies elsewhere, and someone put it there to keep it.
        if (path := real / name).resolve() == path
        and path.is_relative_to(real)
        and path.is_file()
        and file_digest(path) == listed["sha256"]
    }
    # Another model in the place of ours may share files with it, and needs them.
    lists = (folder / name for name in written if Path(name).name == _MODEL_LIST)
    others = [path.parent for path in lists if _is_other_model(path.parent, ours)]
    return {path for path in ours if not any(map(path.is_relative_to, others))}


def _is_other_model(folder: Path, ours: set[Path]) -> bool:
    return folder / _MODEL_LIST not in ours and recorded_files(folder / _MODEL_LIST) is not None


def _obstacles(folder: Path, new: Path, ours: set[Path]) -> Iterator[Path]:
    for source in sorted(new.iterdir()):
        target = folder / source.name
        if target.is_symlink():
            yield target
        elif source.is_dir() and target.is_dir() and not _is_other_model(target, ours):
            yield from _obstacles(target, source, ours)
        elif target.exists() and target not in ours and not filecmp.cmp(source, target, False):
            yield target


def _set_aside(folder: Path, paths: list[Path]) -> None:
    names = (_KEPT if number == 1 else f"{_KEPT}-{number}" for number in count(1))
    kept = next(folder / name for name in names if not (folder / name).exists())
    for path in paths:
        place = kept / path.relative_to(folder)
        place.parent.mkdir(parents=True, exist_ok=True)
        path.rename(place)
    if paths:
        others = f" and {len(paths) - 1} more" if paths[1:] else ""
        say(f"note     moved to {kept}, as edited or not known to be ours: {paths[0]}{others}")


def _move_in(new: Path, folder: Path) -> None:
    for source in sorted(new.iterdir()):
        if (folder / source.name).is_dir():
            _move_in(source, folder / source.name)
        else:
            shutil.move(source, folder / source.name)
