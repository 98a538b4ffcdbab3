"""Manages the backups of MLflow's database, which are ZIP archives in the artifact store."""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import mlflow

import database_schema
import metadata_store
from database_factory import DATABASE_KIND, Database, open_database
from status_error import StatusError

BACKUP_DIRECTORY = metadata_store.METADATA_DIRECTORY / "backups"
MANIFEST_MEMBER = "manifest.json"
MAX_NAMES_IN_MESSAGE = 10


def list_backups() -> list[str]:
    return sorted(name.removesuffix(".zip") for name in metadata_store.list_file_names(BACKUP_DIRECTORY) if name.endswith(".zip"))


def require_backup(name: str) -> None:
    backup_names = list_backups()
    if name not in backup_names:
        available_names = ", ".join(backup_names[-MAX_NAMES_IN_MESSAGE:]) or "none"
        raise StatusError(f'backup "{name}" does not exist; available backups: {available_names}')


def create_backup(database: Database, name: str) -> None:
    with tempfile.TemporaryDirectory() as temporary_directory:
        archive_path = Path(temporary_directory, f"{name}.zip")
        with ZipFile(archive_path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            manifest = {"kind": DATABASE_KIND, "revision": database_schema.read_revision(database.engine)}
            archive.writestr(MANIFEST_MEMBER, json.dumps(manifest))
            database.dump(archive)
        metadata_store.upload_file(archive_path, BACKUP_DIRECTORY)


def restore_backup(database: Database, name: str) -> None:
    require_backup(name)
    with tempfile.TemporaryDirectory() as temporary_directory:
        archive_path = metadata_store.download_file(BACKUP_DIRECTORY / f"{name}.zip", Path(temporary_directory))
        with ZipFile(archive_path) as archive:
            manifest = json.loads(archive.read(MANIFEST_MEMBER))
            if manifest["kind"] != DATABASE_KIND:
                raise StatusError(f'backup "{name}" is of a {manifest["kind"]} database, and cannot be restored to {DATABASE_KIND}')
            if not database_schema.is_known_revision(manifest["revision"]):
                raise StatusError(f'backup "{name}" has schema revision {manifest["revision"]}, newer than MLflow {mlflow.__version__}')
            database.restore(archive, manifest["revision"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("create", help="back up the database, and print the name of the backup")
    commands.add_parser("list", help="print the name of each backup")
    commands.add_parser("delete", help="delete a backup").add_argument("name")
    arguments = parser.parse_args()

    if arguments.command == "create":
        name = time.strftime("manual-%Y%m%d-%H%M%S", time.gmtime())
        create_backup(open_database(), name)
        print(name)
    elif arguments.command == "list":
        for name in list_backups():
            print(name)
    else:
        require_backup(arguments.name)
        metadata_store.delete_file(BACKUP_DIRECTORY / f"{arguments.name}.zip")


if __name__ == "__main__":
    try:
        main()
    except StatusError as error:
        sys.exit(str(error))
