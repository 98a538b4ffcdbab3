"""Runs the commands of MLflow's containers as local processes, with the environment in the manifests."""

import os
import signal
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import alembic.command
import alembic.script
import sqlalchemy
from cryptography.fernet import Fernet
from mlflow.store.db.utils import _get_alembic_config
from mlflow.store.tracking.dbmodels.initial_models import Base as InitialModel

from processes import find_free_port, run_server

MANIFEST_DIRECTORY = Path(__file__).parents[2] / "manifests" / "mlflow"
SCRIPT_DIRECTORY = MANIFEST_DIRECTORY / "scripts"
MIGRATIONS = alembic.script.ScriptDirectory.from_config(_get_alembic_config(""))
LATEST_REVISION: str = MIGRATIONS.get_current_head()
PREVIOUS_REVISION: str = MIGRATIONS.get_revision(LATEST_REVISION).down_revision


class Installation:
    """An MLflow installation in directory. It uses PostgreSQL if postgresql_url, the URL of an admin database, is set."""

    def __init__(self, directory: Path, postgresql_url: sqlalchemy.URL | None = None) -> None:
        self.directory = directory
        self.postgresql_url = postgresql_url
        lines = (MANIFEST_DIRECTORY / "server.env").read_text().replace("${dais:namespace}", "apps").splitlines()
        self.environment = dict(line.split("=", 1) for line in lines if not line.startswith("#")) | {
            "PATH": os.environ["PATH"],
            "PYTHONPYCACHEPREFIX": sys.pycache_prefix or str(directory),
            "PYTHONPATH": str(SCRIPT_DIRECTORY),
            "HOME": str(directory),
            "TMPDIR": str(directory),
            "TERMINATION_MESSAGE_PATH": str(directory / "termination-log"),
            "DATABASE_KIND": "postgresql" if postgresql_url else "sqlite",
            "MLFLOW_ARTIFACTS_DESTINATION": str(directory / "artifacts"),
            "MLFLOW_WEBHOOK_SECRET_ENCRYPTION_KEY": Fernet.generate_key().decode(),
            "MLFLOW_WORKERS": "1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "RESTORE_FROM": "",
        }
        self.switch_to_empty_database()

    def switch_to_empty_database(self) -> None:
        name = f"mlflow_{uuid.uuid4().hex}"
        url = sqlalchemy.make_url(f"sqlite:///{self.directory}/{name}.db")
        if self.postgresql_url:
            with sqlalchemy.create_engine(self.postgresql_url, isolation_level="AUTOCOMMIT").connect() as connection:
                connection.exec_driver_sql(f"CREATE DATABASE {name} OWNER mlflow")
            url = self.postgresql_url.set(username="mlflow", database=name)
        self.environment["MLFLOW_BACKEND_STORE_URI"] = str(url)
        self.engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)

    def create_schema(self, revision: str) -> None:
        """Creates the schema as an earlier MLflow release would, with one experiment."""
        InitialModel.metadata.create_all(self.engine)
        alembic.command.upgrade(_get_alembic_config(str(self.engine.url)), revision)
        self.execute_sql("INSERT INTO experiments (name, lifecycle_stage) VALUES ('existing', 'active')")

    def execute_sql(self, statement: str) -> None:
        with self.engine.begin() as connection:
            connection.exec_driver_sql(statement)

    def read_tables(self) -> dict[str, list[str]]:
        """Returns the rows of every table, in a form that can be compared across databases."""
        with self.engine.connect() as connection:
            return {
                table: sorted(
                    repr([bytes(value) if isinstance(value, memoryview) else value for value in row])
                    for row in connection.exec_driver_sql(f"SELECT * FROM {table}")
                )
                for table in sqlalchemy.inspect(connection).get_table_names()
            }

    def run_python(self, *arguments: str, **environment: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [sys.executable, *arguments], env=self.environment | environment, stdout=subprocess.PIPE, text=True, check=False
        )

    def run_prepare(self, **environment: str) -> str:
        """Runs the init container, and returns its termination message, which is empty on success."""
        if self.run_python("-m", "prepare", **environment).returncode == 0:
            return ""
        return (self.directory / "termination-log").read_text()

    def run_backup(self, *arguments: str) -> list[str]:
        result = self.run_python("-m", "backup", *arguments)
        result.check_returncode()
        return result.stdout.split()

    @contextmanager
    def start_server(self, **environment: str) -> Iterator[str]:
        """Runs the server container, and yields its URL."""
        port = find_free_port()
        command = ["mlflow", "server", "--host=127.0.0.1", f"--port={port}"]
        with run_server(command, port, signal.SIGTERM, env=self.environment | environment, cwd=self.directory):
            yield f"http://localhost:{port}"
