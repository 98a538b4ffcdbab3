"""Dumps, restores and migrates a SQLite database."""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import sqlalchemy

import database_schema

ARCHIVE_MEMBER = "mlflow.db"
LOCK_TIMEOUT_SECONDS = 60


class SQLiteDatabase:
    def __init__(self, url: sqlalchemy.URL) -> None:
        self.path = Path(url.database)
        self.engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, connect_args={"timeout": LOCK_TIMEOUT_SECONDS})

    def acquire_lock(self) -> None:
        """Does nothing, because the Deployment has at most one pod on SQLite."""

    def dump(self, archive: ZipFile) -> None:
        with tempfile.TemporaryDirectory() as temporary_directory:
            copy_path = Path(temporary_directory, ARCHIVE_MEMBER)
            copy_database(self.path, copy_path)
            archive.write(copy_path, ARCHIVE_MEMBER)

    def restore(self, archive: ZipFile, _revision: str) -> None:
        """Replaces the database. The previous file is renamed without being opened, because it may be corrupt."""
        with tempfile.TemporaryDirectory(dir=self.path.parent) as temporary_directory:
            restored_path = Path(temporary_directory, "restored.db")
            with tempfile.TemporaryDirectory() as extraction_directory:
                copy_database(Path(archive.extract(ARCHIVE_MEMBER, extraction_directory)), restored_path)
            replaced_path = f"{self.path}.replaced-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}"
            for suffix in "", "-journal", "-wal", "-shm":
                path = Path(f"{self.path}{suffix}")
                if path.exists():
                    path.rename(replaced_path + suffix)
            restored_path.rename(self.path)

    def migrate(self, revision: str) -> None:
        """Migrates a copy and writes it back in one transaction, because the SQLite driver commits each DDL statement."""
        with tempfile.TemporaryDirectory() as temporary_directory:
            copy_path = Path(temporary_directory, ARCHIVE_MEMBER)
            copy_database(self.path, copy_path)
            with sqlalchemy.create_engine(f"sqlite:///{copy_path}", poolclass=sqlalchemy.NullPool).begin() as connection:
                database_schema.upgrade_schema(connection, revision)
            copy_database(copy_path, self.path)


def copy_database(source_path: Path, target_path: Path) -> None:
    """Atomically replaces the content of target_path with a consistent snapshot of source_path, which may be in use."""
    with closing(sqlite3.connect(source_path)) as source, closing(sqlite3.connect(target_path)) as target:
        source.backup(target)
