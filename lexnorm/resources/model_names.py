"""Which folder a model's name stands for."""

from pathlib import Path

from lexnorm.errors import ModelError

LIST = "model.json"
BUILT_IN = "en"
BUILT_IN_FOLDER = Path(__file__).resolve().parents[1] / "builtin" / BUILT_IN


def model_folder(name: str | Path | None = None, within: Path = Path()) -> Path:
    """`en`, or no name, is the built-in model, unless `within` has a folder that is called so.

    Without a name, such a folder must hold a model: many a project keeps its English pages in one.
    """
    folder = within / Path(BUILT_IN if name is None else name).expanduser()
    if (folder / "model" / LIST).is_file():  # the folder of a run's results
        return folder / "model"
    if name is None and (folder / LIST).is_file():
        return folder
    if name is not None and (str(name) != BUILT_IN or folder.is_dir()):
        return folder
    if not BUILT_IN_FOLDER.is_dir():
        raise ModelError(
            f"this installation lacks the built-in model, {BUILT_IN_FOLDER}; install lexnorm again"
        )
    return BUILT_IN_FOLDER
