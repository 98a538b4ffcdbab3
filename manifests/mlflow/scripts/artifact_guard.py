"""Confines the server to its artifact store.

Clients choose the artifact location of an experiment and the source of a model version. MLflow opens any such URI with the
server's network access and credentials, including local paths such as the database file.
"""

import functools
import json
import os
import posixpath
import re
from collections.abc import Callable
from typing import Any, NoReturn

import flask
from mlflow.store.artifact.artifact_repo import ArtifactRepository
from mlflow.store.artifact.artifact_repository_registry import _artifact_repository_registry
from werkzeug.exceptions import Forbidden

from metadata_store import ARTIFACTS_URI, METADATA_DIRECTORY

ALLOWED_LOCATIONS = [ARTIFACTS_URI, *os.environ.get("EXTRA_ARTIFACT_LOCATIONS", "").replace(",", " ").split()]
# URI parsers decode, remove or truncate at these characters, so the path that is opened would differ from the validated one.
URI_SYNTAX_PATTERN = re.compile(r"[%?#;\\\x00-\x1f]")


def restrict_artifact_locations() -> None:
    registry = _artifact_repository_registry
    for scheme, factory in list(registry.get_registered_artifact_repositories().items()):
        registry.register(scheme, functools.partial(create_repository, factory))


def create_repository(factory: Callable[..., ArtifactRepository], artifact_uri: str, **options: Any) -> ArtifactRepository:
    if not any(is_inside_location(artifact_uri, location) for location in ALLOWED_LOCATIONS):
        deny_request(f"artifact location {artifact_uri!r} is outside the server's artifact store and EXTRA_ARTIFACT_LOCATIONS")
    reject_metadata_path(artifact_uri)
    repository = factory(artifact_uri, **options)
    for method_name, validate_path in {
        "log_artifact": reject_metadata_path,
        "create_multipart_upload": reject_metadata_path,
        "download_artifacts": reject_metadata_prefix,
        "delete_artifacts": reject_metadata_prefix,
    }.items():
        if hasattr(repository, method_name):
            setattr(repository, method_name, functools.partial(call_validated, getattr(repository, method_name), validate_path))
    return repository


def call_validated(method: Callable[..., Any], validate_path: Callable[[str], None], *arguments: Any, **keywords: Any) -> Any:
    """Calls method after validate_path has accepted each string argument."""
    for argument in (*arguments, *keywords.values()):
        if isinstance(argument, str):
            validate_path(argument)
    return method(*arguments, **keywords)


def is_inside_location(uri: str, location: str) -> bool:
    prefix = location.rstrip("/") + "/"
    if not (uri + "/").startswith(prefix):
        return False
    relative_path = uri[len(prefix) :]
    return ".." not in relative_path.split("/") and not URI_SYNTAX_PATTERN.search(relative_path)


def reject_metadata_path(path: str) -> None:
    if METADATA_DIRECTORY.name in path.lower().split("/"):
        deny_request(f"artifact path {path!r} is reserved for the database ID and backups")


def reject_metadata_prefix(path: str) -> None:
    """Also rejects the root directory and partial names, because MLflow deletes S3 objects by key prefix."""
    reject_metadata_path(path)
    if METADATA_DIRECTORY.name.startswith(posixpath.normpath(path)):
        deny_request(f"artifact path {path!r} includes the database ID and backups")


def deny_request(message: str) -> NoReturn:
    """Raises an HTTP exception, because one MLflow handler catches an MlflowException and uses the response as a repository."""
    body = json.dumps({"error_code": "PERMISSION_DENIED", "message": message})
    raise Forbidden(message, flask.Response(body, status=Forbidden.code, mimetype="application/json"))
