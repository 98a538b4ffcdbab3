"""Fixtures that provide real stores on the loopback address."""

import os
import signal
import subprocess
import uuid
from collections.abc import Iterator
from pathlib import Path

os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"

import boto3
import pytest
import sqlalchemy

from installation import Installation
from processes import MockServer, find_free_port, run_mock_server, run_server, wait_until

S3_CREDENTIALS = {"AWS_ACCESS_KEY_ID": "test-key", "AWS_SECRET_ACCESS_KEY": "test-secret"}


@pytest.fixture(scope="session")
def postgresql_url(tmp_path_factory: pytest.TempPathFactory) -> Iterator[sqlalchemy.URL]:
    """The URL of the superuser. MLflow's role only owns its databases."""
    directory, port = str(tmp_path_factory.mktemp("postgresql")), find_free_port()
    # PostgreSQL does not run as root.
    prefix = ["unshare", "--map-user=65534", "--map-group=65534"] if os.getuid() == 0 else []
    subprocess.run([*prefix, "initdb", "--no-sync", "--username=admin", "--auth=trust", "--encoding=UTF8", directory], check=True)
    with run_server([*prefix, "postgres", "-D", directory, "-F", "-h", "127.0.0.1", "-p", str(port), "-k", ""], port, signal.SIGINT):
        wait_until(lambda: subprocess.call(["pg_isready", "-h", "127.0.0.1", "-p", str(port)]) == 0, "PostgreSQL is ready")
        url = sqlalchemy.make_url(f"postgresql://admin@127.0.0.1:{port}/postgres")
        with sqlalchemy.create_engine(url).begin() as connection:
            connection.exec_driver_sql("CREATE ROLE mlflow LOGIN")
        yield url


@pytest.fixture(scope="session")
def s3_endpoint(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """The URL of an S3 server with the bucket "models"."""
    directory = tmp_path_factory.mktemp("s3")
    ports = {f"{server}.{flag}": find_free_port() for server in ("master", "volume", "filer", "s3") for flag in ("port", "port.grpc")}
    command = ["weed", "server", f"-dir={directory}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", "-s3.port.iceberg=0"]
    command += ["-master.electionTimeout=1s", "-master.volumeSizeLimitMB=64", *(f"-{flag}={port}" for flag, port in ports.items())]
    with run_server(command, ports["s3.port"], signal.SIGKILL, env=os.environ | S3_CREDENTIALS, cwd=directory):
        endpoint = f"http://127.0.0.1:{ports['s3.port']}"
        credentials = {name.lower(): value for name, value in S3_CREDENTIALS.items()}
        boto3.client("s3", endpoint_url=endpoint, **credentials).create_bucket(Bucket="models")
        yield endpoint


@pytest.fixture
def sqlite_installation(tmp_path: Path) -> Installation:
    return Installation(tmp_path)


@pytest.fixture
def postgresql_installation(tmp_path: Path, postgresql_url: sqlalchemy.URL, s3_endpoint: str) -> Installation:
    installation = Installation(tmp_path, postgresql_url)
    installation.environment |= S3_CREDENTIALS | {
        "AWS_ENDPOINT_URL_S3": s3_endpoint,
        "MLFLOW_ARTIFACTS_DESTINATION": f"s3://models/{uuid.uuid4()}",
    }
    return installation


@pytest.fixture(params=["sqlite", "postgresql"])
def installation(request: pytest.FixtureRequest) -> Installation:
    """SQLite with files, or PostgreSQL with S3."""
    return request.getfixturevalue(f"{request.param}_installation")


@pytest.fixture
def mock_server() -> Iterator[MockServer]:
    with run_mock_server() as server:
        yield server
