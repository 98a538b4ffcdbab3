"""Tests the init container and backup.py."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import parse_qs
from zipfile import ZipFile

import mlflow
import pytest

from installation import LATEST_REVISION, PREVIOUS_REVISION, Installation
from processes import MockServer

ESCAPED_TEXT = 'tab\t, newline\n, \\N, \\., "quotes" and ünicode'


def log_example_data(server_url: str) -> str:
    """Logs a run, a trace and a model version, and returns the run's ID."""
    mlflow.set_tracking_uri(server_url)
    mlflow.set_experiment("example")
    with mlflow.start_run() as run:
        mlflow.log_params({"text": ESCAPED_TEXT, "empty": ""})
        mlflow.log_metrics({"accuracy": 0.1 + 0.2, "loss": float("nan")})
        mlflow.log_text("weights", "model/weights.txt")
        with mlflow.start_span("predict") as span:
            span.set_inputs({"text": ESCAPED_TEXT})
    client = mlflow.MlflowClient()
    client.create_registered_model("example")
    client.create_model_version("example", f"{run.info.artifact_uri}/model", run.info.run_id)
    return run.info.run_id


def test_restore_recovers_every_row_once(installation: Installation) -> None:
    assert installation.run_prepare() == ""
    with installation.start_server() as server_url:
        run_id = log_example_data(server_url)
        [backup_name] = installation.run_backup("create")
    expected_tables = installation.read_tables()
    assert expected_tables["trace_info"] and expected_tables["model_versions"]

    installation.switch_to_empty_database()
    assert "database ID mismatch" in installation.run_prepare()
    installation.environment["RESTORE_FROM"] = backup_name
    assert installation.run_prepare() == ""
    assert installation.read_tables() == expected_tables

    with installation.start_server() as server_url:
        mlflow.set_tracking_uri(server_url)
        assert mlflow.artifacts.load_text(f"runs:/{run_id}/model/weights.txt") == "weights"
        assert mlflow.create_experiment("after-restore") == "2"
    expected_tables = installation.read_tables()
    assert installation.run_prepare() == ""
    assert installation.read_tables() == expected_tables, "a restart should not restore the backup again"

    installation.switch_to_empty_database()
    assert "database ID mismatch" in installation.run_prepare(), "a later loss should not be hidden by the old backup"


def test_migration_creates_restorable_backup(installation: Installation) -> None:
    installation.create_schema(PREVIOUS_REVISION)
    assert installation.run_prepare() == ""
    expected_tables = installation.read_tables()
    assert expected_tables["alembic_version"] == [repr([LATEST_REVISION])]
    [backup_name] = installation.run_backup("list")
    assert backup_name.startswith(f"before-{mlflow.__version__}-")

    installation.execute_sql("DELETE FROM experiments")
    installation.execute_sql("UPDATE alembic_version SET version_num = 'future'")
    message = installation.run_prepare()
    assert "newer than MLflow" in message and backup_name in message

    if installation.postgresql_url:
        assert "requires an empty database" in installation.run_prepare(RESTORE_FROM=backup_name)
        installation.switch_to_empty_database()
    # An earlier release differs only in its latest revision.
    earlier_release = f"import database_schema, prepare; database_schema.get_latest_revision = lambda: {PREVIOUS_REVISION!r}"
    installation.run_python("-c", f"{earlier_release}; prepare.main()", RESTORE_FROM=backup_name).check_returncode()
    restored_tables = installation.read_tables()
    assert restored_tables["alembic_version"] == [repr([PREVIOUS_REVISION])]
    assert "existing" in restored_tables["experiments"][0]

    assert installation.run_prepare() == ""
    assert installation.read_tables() == expected_tables


def test_failed_migration_changes_nothing(installation: Installation) -> None:
    installation.create_schema("1a0cddfcaa16")
    # A later migration fails to create this table, after others have succeeded.
    installation.execute_sql("CREATE TABLE workspaces (conflict INTEGER)")
    expected_tables = installation.read_tables()
    assert "cannot migrate the database schema" in installation.run_prepare()
    assert installation.read_tables() | {"dais_database": []} == expected_tables | {"dais_database": []}


def test_failed_backup_prevents_migration(sqlite_installation: Installation) -> None:
    sqlite_installation.create_schema(PREVIOUS_REVISION)
    metadata_directory = sqlite_installation.directory / "artifacts" / ".dais"
    metadata_directory.mkdir(parents=True)
    (metadata_directory / "backups").touch()
    assert "cannot back up the database" in sqlite_installation.run_prepare()
    assert sqlite_installation.read_tables()["alembic_version"] == [repr([PREVIOUS_REVISION])]


@pytest.mark.parametrize(
    ("manifest", "expected_message"),
    [
        (None, 'backup "invalid" does not exist; available backups: none'),
        ({"kind": "postgresql", "revision": LATEST_REVISION}, "is of a postgresql database"),
        ({"kind": "sqlite", "revision": "future"}, "newer than MLflow"),
        ({"kind": "sqlite", "revision": LATEST_REVISION}, 'cannot restore backup "invalid"'),
    ],
)
def test_invalid_backup_changes_nothing(sqlite_installation: Installation, manifest: dict[str, str] | None, expected_message: str) -> None:
    sqlite_installation.execute_sql("CREATE TABLE existing AS SELECT 1")
    backup_directory = sqlite_installation.directory / "artifacts" / ".dais" / "backups"
    backup_directory.mkdir(parents=True)
    if manifest:
        with ZipFile(backup_directory / "invalid.zip", "w") as archive:
            archive.writestr("manifest.json", json.dumps(manifest))
            archive.writestr("mlflow.db", "not a database")
    assert expected_message in sqlite_installation.run_prepare(RESTORE_FROM="invalid")
    assert sqlite_installation.read_tables() == {"existing": ["[1]"]}


def test_restore_retains_corrupt_sqlite_file(sqlite_installation: Installation) -> None:
    assert sqlite_installation.run_prepare() == ""
    [backup_name] = sqlite_installation.run_backup("create")
    expected_tables = sqlite_installation.read_tables()
    Path(sqlite_installation.engine.url.database).write_text("corrupt")

    assert sqlite_installation.run_prepare(RESTORE_FROM=backup_name) == ""
    assert sqlite_installation.read_tables() == expected_tables
    assert [path.read_text() for path in sqlite_installation.directory.glob("*.replaced-*")] == ["corrupt"]
    sqlite_installation.run_backup("delete", backup_name)
    assert sqlite_installation.run_backup("list") == []


def test_replicas_migrate_once(postgresql_installation: Installation) -> None:
    postgresql_installation.create_schema(PREVIOUS_REVISION)
    with ThreadPoolExecutor() as executor:
        results = list(executor.map(lambda _: postgresql_installation.run_python("-m", "prepare"), range(2)))
    assert [result.returncode for result in results] == [0, 0]
    assert sum("Created backup" in result.stdout for result in results) == 1
    assert len(postgresql_installation.read_tables()["dais_database"]) == 1


def test_s3_credentials_from_iam_role(postgresql_installation: Installation, mock_server: MockServer) -> None:
    """Sets the variables that EKS injects for a ServiceAccount with a role, and mocks STS."""
    environment = postgresql_installation.environment
    mock_server.body = f"""<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
        <AccessKeyId>{environment.pop("AWS_ACCESS_KEY_ID")}</AccessKeyId>
        <SecretAccessKey>{environment.pop("AWS_SECRET_ACCESS_KEY")}</SecretAccessKey>
        <SessionToken></SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
        </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>""".encode()
    token_path = postgresql_installation.directory / "token"
    token_path.write_text("projected-token")
    assert "cannot read s3://" in postgresql_installation.run_prepare()

    environment |= {
        "AWS_ROLE_ARN": "arn:aws:iam::000000000000:role/example",
        "AWS_WEB_IDENTITY_TOKEN_FILE": str(token_path),
        "AWS_ENDPOINT_URL_STS": mock_server.url,
    }
    assert postgresql_installation.run_prepare() == ""
    assert parse_qs(mock_server.requests[0].body.decode())["WebIdentityToken"] == ["projected-token"]
