"""Writing a model that has another's files, byte for byte, and an adaptation."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from lexnorm.adapting.adaptation import PART, Lessons
from lexnorm.adapting.new_labels import NewLabels
from lexnorm.resources.model_list import FORMAT, ModelList, StoredFile, checksum
from lexnorm.resources.saved_model import SavedModel


def write_adapted(
    out: Path, sources: Sequence[SavedModel], lessons: Lessons, labels: NewLabels, description: str
) -> None:
    """Each part comes from the first of `sources` that has it."""
    owners = {part: model for model in reversed(sources) for part in model.parts if part != PART}
    files = {}
    for part, model in owners.items():
        (out / part).mkdir(parents=True, exist_ok=True)
        for file in model.listed.files_of(part):
            (out / file.name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(model.path / file.name, out / file.name)
            file.check_sum(checksum(out / file.name), model.path)
            files[file.name] = file
    (out / PART).mkdir(parents=True)
    lessons.save(out / PART)
    labels.save(out / PART)
    for path in (out / PART).iterdir():
        name = f"{PART}/{path.name}"
        files[name] = StoredFile(name, path.stat().st_size, checksum(path))
    # A release that reads only format 1 would pass over the adaptation without a word.
    parts, stored = tuple(sorted([*owners, PART])), tuple(sorted(files.values()))
    ModelList(FORMAT, sources[0].language, description, parts, stored).write(out)
