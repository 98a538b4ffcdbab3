"""Init container of the MLflow server: restores a requested backup, verifies the database's identity, and migrates its schema.

Dais pins the name of the database Secret, but cannot tell which database its URI points to. This script therefore stores a
random ID in the database and a copy in the artifact store. A new password, a new host or a restored dump preserves the ID.
"""

import os
import sys
import uuid
from pathlib import Path

import mlflow
import sqlalchemy

import backup
import database_schema
import metadata_store
from database_factory import DATABASE_KIND, Database, open_database
from metadata_store import ARTIFACTS_URI, METADATA_DIRECTORY
from status_error import StatusError, redact_exception

ID_PATH = METADATA_DIRECTORY / f"{DATABASE_KIND}-{os.environ['DATABASE_NAME']}"
# Contains the name of the backup that was restored. It is outside the database, so that a database which is lost later is
# reported, instead of being replaced with that backup.
RESTORE_MARKER_PATH = METADATA_DIRECTORY / "restored"


def read_database_id(engine: sqlalchemy.Engine) -> str | None:
    if not sqlalchemy.inspect(engine).has_table(database_schema.ID_TABLE.name):
        return None
    with engine.connect() as connection:
        return connection.scalar(database_schema.ID_TABLE.select())


def write_database_id(engine: sqlalchemy.Engine) -> str:
    database_id = str(uuid.uuid4())
    with engine.begin() as connection:
        database_schema.ID_TABLE.create(connection, checkfirst=True)
        connection.execute(database_schema.ID_TABLE.insert().values(id=database_id))
    return database_id


def restore_once(database: Database, backup_name: str) -> bool:
    """Restores backup_name unless a previous pod has done so, and reports whether it did. An empty backup_name resets that state."""
    with redact_exception(f"read {ARTIFACTS_URI}"):
        restored_name = metadata_store.read_text(RESTORE_MARKER_PATH) or ""
    if backup_name == restored_name:
        return False
    if not backup_name:
        with redact_exception(f"delete {ARTIFACTS_URI}/{RESTORE_MARKER_PATH}"):
            metadata_store.delete_file(RESTORE_MARKER_PATH)
        return False
    with redact_exception(f'restore backup "{backup_name}"'):
        backup.restore_backup(database, backup_name)
        metadata_store.write_text(ID_PATH, read_database_id(database.engine))
        metadata_store.write_text(RESTORE_MARKER_PATH, backup_name)
    print(f"Restored backup {backup_name}")
    return True


def verify_database_id(engine: sqlalchemy.Engine) -> str:
    """Returns the ID of the database, and generates it on the first start."""
    with redact_exception("read the database"):
        database_id = read_database_id(engine)
    with redact_exception(f"read {ARTIFACTS_URI}"):
        expected_id = metadata_store.read_text(ID_PATH)
    if expected_id not in (None, database_id):
        raise StatusError(
            "database ID mismatch: this is not the database that MLflow has used so far; restore the previous URI, "
            f"set restoreFrom to a backup, or delete {ARTIFACTS_URI}/{ID_PATH} to continue without the existing runs"
        )

    # The database is written first, so that a crash between the two writes cannot cause an ID mismatch.
    with redact_exception("write to the database"):
        database_id = database_id or write_database_id(engine)
    if expected_id is None:
        with redact_exception(f"write to {ARTIFACTS_URI}"):
            metadata_store.write_text(ID_PATH, database_id)
    return database_id


def migrate_database(database: Database, database_id: str, has_backup: bool) -> None:
    """Migrates the schema to the latest revision, after a backup unless has_backup is true or the database is empty."""
    with redact_exception("read the database"):
        revision = database_schema.read_revision(database.engine)
    if revision == database_schema.get_latest_revision():
        return
    if revision is not None and not database_schema.is_known_revision(revision):
        with redact_exception(f"read {ARTIFACTS_URI}"):
            backup_names = ", ".join(name for name in backup.list_backups() if name.startswith("before-")) or "none"
        raise StatusError(
            f"the database has schema revision {revision}, which is newer than MLflow {mlflow.__version__}; "
            f"return to the newer release, or set restoreFrom to a backup from before its migration: {backup_names}"
        )
    if revision is not None and not has_backup:
        # A failed migration changes nothing, so each retry can overwrite the backup instead of filling the store.
        backup_name = f"before-{mlflow.__version__}-{database_id[:8]}"
        with redact_exception(f"back up the database to {ARTIFACTS_URI} before its schema migration"):
            backup.create_backup(database, backup_name)
        print(f"Created backup {backup_name}")
    with redact_exception("migrate the database schema"):
        database.migrate(database_schema.get_latest_revision())


def main() -> None:
    with redact_exception("read the database"):
        database = open_database()
        database.acquire_lock()
    is_restored = restore_once(database, os.environ.get("RESTORE_FROM", ""))
    database_id = verify_database_id(database.engine)
    migrate_database(database, database_id, has_backup=is_restored)


if __name__ == "__main__":
    try:
        main()
    except StatusError as error:
        Path(os.environ.get("TERMINATION_MESSAGE_PATH", "/dev/termination-log")).write_text(str(error))
        sys.exit(str(error))
