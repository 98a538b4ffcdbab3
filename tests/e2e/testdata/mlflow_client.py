"""MLflow client that the e2e specs run in a pod. Usage: mlflow_client.py FUNCTION [ARGUMENT...]"""

import os
import socket
import sys
from pathlib import Path

import alembic.command
import alembic.script
import boto3
import mlflow
import requests
import sqlalchemy
from botocore.client import BaseClient
from mlflow.store.db.utils import _get_alembic_config
from mlflow.store.tracking.dbmodels.initial_models import Base

SERVICE_ACCOUNT_TOKEN: str = Path("/var/run/secrets/kubernetes.io/serviceaccount/token").read_text()
os.environ["MLFLOW_TRACKING_TOKEN"] = SERVICE_ACCOUNT_TOKEN


def log_model(model_name: str) -> None:
    """Log a run with a metric and an artifact, register it as model_name, and read it back."""
    mlflow.set_experiment(model_name)
    with mlflow.start_run() as run:
        mlflow.log_metric("accuracy", 0.75)
        mlflow.log_text(f"weights of {model_name}", "model/weights.txt")
    client = mlflow.MlflowClient()
    client.create_registered_model(model_name)
    client.create_model_version(model_name, f"{run.info.artifact_uri}/model", run.info.run_id)
    read_model(model_name)


def read_model(model_name: str) -> None:
    """Print the metric and the artifact of the run that version 1 of model_name references."""
    run = mlflow.get_run(mlflow.MlflowClient().get_model_version(model_name, "1").run_id)
    print("read", run.data.metrics["accuracy"], mlflow.artifacts.load_text(f"{run.info.artifact_uri}/model/weights.txt"))


def send_unauthorized_requests(pod_ip: str) -> None:
    """Print the results of a request without a token, a request without the role, and a direct connection to pod_ip."""
    for label, token in ("no token", ""), ("no role", SERVICE_ACCOUNT_TOKEN):
        os.environ["MLFLOW_TRACKING_TOKEN"] = token
        try:
            print(f"{label}:", mlflow.search_experiments())
        except mlflow.MlflowException as error:
            print(f"{label}:", error)
    try:
        print("no proxy:", socket.create_connection((pod_ip, 5000), timeout=30))
    except OSError as error:
        print("no proxy:", error)


def list_local_artifacts(experiment_name: str) -> None:
    """Print the response of the server, under its short host name, when asked to list a run's artifacts in a local directory."""
    server_url = os.environ["MLFLOW_TRACKING_URI"].removesuffix(".svc")
    client = mlflow.MlflowClient(server_url)
    run = client.create_run(client.create_experiment(experiment_name, f"/tmp/{experiment_name}"))
    response = requests.get(
        f"{server_url}/api/2.0/mlflow/artifacts/list",
        {"run_id": run.info.run_id},
        headers={"Authorization": f"Bearer {SERVICE_ACCOUNT_TOKEN}"},
        verify=os.environ["MLFLOW_TRACKING_SERVER_CERT_PATH"],
        timeout=30,
    )
    print(response.status_code, response.text)


def initialize_stores(database_uri: str, s3_endpoint: str, bucket: str) -> None:
    """Create bucket, and migrate the database at database_uri to the schema revision before MLflow's latest."""
    create_s3_client(s3_endpoint).create_bucket(Bucket=bucket)
    Base.metadata.create_all(sqlalchemy.create_engine(database_uri))
    config = _get_alembic_config(database_uri)
    alembic.command.upgrade(config, alembic.script.ScriptDirectory.from_config(config).get_revision("head").down_revision)


def print_store_contents(database_uri: str, s3_endpoint: str, bucket: str) -> None:
    """Print the registered models at database_uri and the object keys in bucket, without the MLflow server."""
    with sqlalchemy.create_engine(database_uri).connect() as connection:
        print("models:", *connection.scalars(sqlalchemy.text("SELECT name FROM registered_models")))
    print("objects:", *(item["Key"] for item in create_s3_client(s3_endpoint).list_objects_v2(Bucket=bucket)["Contents"]))


def create_s3_client(s3_endpoint: str) -> BaseClient:
    return boto3.client("s3", endpoint_url=s3_endpoint, aws_access_key_id="e2e-key", aws_secret_access_key="e2e-secret")


globals()[sys.argv[1]](*sys.argv[2:])
