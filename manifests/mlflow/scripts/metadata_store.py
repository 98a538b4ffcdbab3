"""Reads and writes Dais's files in the artifact store: the database ID, the backups and the restore marker."""

import os
import tempfile
from pathlib import Path, PurePosixPath

from mlflow.store.artifact.artifact_repository_registry import get_artifact_repository

ARTIFACTS_URI = os.environ["MLFLOW_ARTIFACTS_DESTINATION"]
METADATA_DIRECTORY = PurePosixPath(".dais")


def list_file_names(directory: PurePosixPath) -> list[str]:
    return [PurePosixPath(artifact.path).name for artifact in get_artifact_repository(ARTIFACTS_URI).list_artifacts(str(directory))]


def download_file(path: PurePosixPath, output_directory: Path) -> Path:
    return Path(get_artifact_repository(ARTIFACTS_URI).download_artifacts(str(path), str(output_directory)))


def upload_file(local_path: Path, directory: PurePosixPath) -> None:
    get_artifact_repository(ARTIFACTS_URI).log_artifact(str(local_path), str(directory))


def delete_file(path: PurePosixPath) -> None:
    get_artifact_repository(ARTIFACTS_URI).delete_artifacts(str(path))


def read_text(path: PurePosixPath) -> str | None:
    """Returns the content of the file at path, or None if it does not exist."""
    if path.name not in list_file_names(path.parent):
        return None
    with tempfile.TemporaryDirectory() as temporary_directory:
        return download_file(path, Path(temporary_directory)).read_text()


def write_text(path: PurePosixPath, text: str) -> None:
    with tempfile.TemporaryDirectory() as temporary_directory:
        local_path = Path(temporary_directory, path.name)
        local_path.write_text(text)
        upload_file(local_path, path.parent)
