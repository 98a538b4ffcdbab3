"""Tests the restrictions that gunicorn_config.py adds to the server."""

import base64
import hmac
import sys
from collections.abc import Iterator
from pathlib import Path

import mlflow
import pytest
import requests
from cryptography.fernet import Fernet

from installation import SCRIPT_DIRECTORY, Installation
from processes import MockServer

sys.path.append(str(SCRIPT_DIRECTORY))

import webhook_guard

UPLOAD_LIMIT = 200_000
REQUEST_LIMIT = 100_000
ARTIFACTS_PATH = "/api/2.0/mlflow-artifacts/artifacts"
LOOPBACK_WEBHOOKS = {"MLFLOW_WEBHOOK_ALLOW_PRIVATE_IPS": "true", "MLFLOW_WEBHOOK_ALLOWED_SCHEMES": "http"}


@pytest.fixture(scope="module")
def data_directory(tmp_path_factory: pytest.TempPathFactory) -> Path:
    directory = tmp_path_factory.mktemp("server")
    for name in "allowed", "allowed-not", "artifacts-not":
        (directory / name).mkdir()
        (directory / name / "file.txt").write_text(name)
    return directory


@pytest.fixture(scope="module")
def server_url(data_directory: Path) -> Iterator[str]:
    installation = Installation(data_directory)
    assert installation.run_prepare() == ""
    with installation.start_server(
        MAX_UPLOAD_BYTES=str(UPLOAD_LIMIT), MAX_REQUEST_BYTES=str(REQUEST_LIMIT), EXTRA_ARTIFACT_LOCATIONS=f"{data_directory}/allowed"
    ) as url:
        yield url


def create_run(server_url: str, artifact_location: str | None) -> str:
    client = mlflow.MlflowClient(server_url)
    return client.create_run(client.create_experiment(f"at {artifact_location}", artifact_location)).info.run_id


def download_model_file(server_url: str, source: str, path: str) -> requests.Response:
    client = mlflow.MlflowClient(server_url, server_url)
    name = f"model-{len(client.search_registered_models())}"
    client.create_registered_model(name)
    client.create_model_version(name, source)
    return requests.get(f"{server_url}/model-versions/get-artifact", {"name": name, "version": "1", "path": path})


@pytest.mark.parametrize(
    ("host", "expected_status"),
    [
        *((host, 200) for host in ("mlflow", "mlflow:443", "mlflow.apps", "mlflow.apps.svc", "mlflow.apps.svc.cluster.local:443")),
        *((host, 403) for host in ("mlflow.other", "mlflow.apps.example")),
    ],
)
def test_host_header(server_url: str, host: str, expected_status: int) -> None:
    assert requests.get(server_url, headers={"Host": host}).status_code == expected_status


def test_default_artifact_location_is_served(server_url: str) -> None:
    run_id = create_run(server_url, None)
    parameters = {"run_uuid": run_id, "path": "notes/a b.txt"}
    assert requests.post(f"{server_url}/ajax-api/2.0/mlflow/upload-artifact", b"text", params=parameters).status_code == 200
    assert requests.get(f"{server_url}/get-artifact", parameters).text == "text"


def test_extra_artifact_location_is_served(server_url: str, data_directory: Path) -> None:
    parameters = {"run_uuid": create_run(server_url, f"{data_directory}/allowed"), "path": "file.txt"}
    assert requests.post(f"{server_url}/ajax-api/2.0/mlflow/upload-artifact", b"text", params=parameters).status_code == 200
    assert requests.get(f"{server_url}/get-artifact", parameters).text == "text"


@pytest.mark.parametrize("location", ["{}/allowed-not", "{}/artifacts-not", "file://{}/artifacts-not", "{}/artifacts/.dais"])
def test_other_local_location_is_denied(server_url: str, data_directory: Path, location: str) -> None:
    parameters = {"run_uuid": create_run(server_url, location.format(data_directory)), "path": "file.txt"}
    assert requests.post(f"{server_url}/ajax-api/2.0/mlflow/upload-artifact", b"text", params=parameters).status_code == 403
    assert requests.get(f"{server_url}/get-artifact", parameters).status_code == 403
    assert requests.get(f"{server_url}/api/2.0/mlflow/artifacts/list", parameters).status_code == 403


@pytest.mark.parametrize("scheme", ["ftp", "sftp", "hdfs"])
def test_client_named_host_is_not_contacted(server_url: str, mock_server: MockServer, scheme: str) -> None:
    response = download_model_file(server_url, f"{scheme}://127.0.0.1:{mock_server.port}/model", "MLmodel")
    assert response.status_code == 403 and "EXTRA_ARTIFACT_LOCATIONS" in response.text
    assert mock_server.connection_count == 0


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", ".dais/sqlite-claim"), ("PUT", ".dais/sqlite-claim"), ("DELETE", ".dais"), ("DELETE", ".da"), ("DELETE", "%252E")],
)
def test_metadata_directory_is_denied(server_url: str, data_directory: Path, method: str, path: str) -> None:
    id_path = data_directory / "artifacts" / ".dais" / "sqlite-claim"
    database_id = id_path.read_text()
    assert requests.request(method, f"{server_url}{ARTIFACTS_PATH}/{path}", json={}).status_code == 403
    assert id_path.read_text() == database_id


def test_metadata_directory_is_denied_as_model_source(server_url: str) -> None:
    assert download_model_file(server_url, "mlflow-artifacts:/.dais", "sqlite-claim").status_code == 403


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(("size", "expected_status"), [(UPLOAD_LIMIT, 200), (UPLOAD_LIMIT + 1, 413)])
def test_upload_limit(server_url: str, data_directory: Path, is_chunked: bool, size: int, expected_status: int) -> None:
    path, body = f"uploads/{is_chunked}-{size}", b"x" * size
    response = requests.put(f"{server_url}{ARTIFACTS_PATH}/{path}", iter([body]) if is_chunked else body)
    assert response.status_code == expected_status
    assert (data_directory / "artifacts" / path).exists() == (expected_status == 200)


def test_request_limit(server_url: str) -> None:
    response = requests.post(f"{server_url}/api/2.0/mlflow/experiments/create", json={"name": "x" * REQUEST_LIMIT})
    assert response.status_code == 413 and "MAX_REQUEST_BYTES" in response.text


@pytest.mark.parametrize("headers", [{}, {"Range": "bytes=0-"}])
def test_ui_cannot_parse_yaml_functions(server_url: str, headers: dict[str, str]) -> None:
    function_tag, ui_directory = b"2002:js/function", Path(mlflow.__file__).parent / "server" / "js" / "build"
    script_paths = [path for path in ui_directory.rglob("*.js") if function_tag in path.read_bytes()]
    assert script_paths, "this MLflow release no longer needs ui_guard.py"
    for path in script_paths:
        script = requests.get(f"{server_url}/static-files/{path.relative_to(ui_directory)}", headers=headers).content
        assert function_tag not in script and script.endswith(path.read_bytes()[-100:])


def test_webhook_secret_survives_restart(sqlite_installation: Installation, mock_server: MockServer) -> None:
    sqlite_installation.environment |= LOOPBACK_WEBHOOKS
    with sqlite_installation.start_server() as url:
        webhook = mlflow.MlflowClient(url, url).create_webhook("hook", mock_server.url, ["model_version.created"], secret="shared")

    with sqlite_installation.start_server(MLFLOW_WEBHOOK_SECRET_ENCRYPTION_KEY=Fernet.generate_key().decode()) as url:
        assert len(mlflow.MlflowClient(url, url).list_webhooks()) == 1, "a lost key should not fail the query"

    mock_server.status, mock_server.headers = 307, {"Location": f"{mock_server.url}/redirected"}
    with sqlite_installation.start_server() as url:
        assert mlflow.MlflowClient(url, url).test_webhook(webhook.webhook_id).response_status == 307
    assert len(mock_server.requests) == 1, "the server should not follow the redirect"
    headers, body = mock_server.requests[0].headers, mock_server.requests[0].body
    signed_content = f"{headers['X-MLflow-Delivery-Id']}.{headers['X-MLflow-Timestamp']}.".encode() + body
    assert headers["X-MLflow-Signature"] == "v1," + base64.b64encode(hmac.digest(b"shared", signed_content, "sha256")).decode()


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_webhook_address_is_validated_on_connect(mock_server: MockServer, scheme: str) -> None:
    """Skips MLflow's URL validation, as a host name that resolves differently the second time would."""
    webhook_guard.restrict_webhook_connections()
    with pytest.raises(ValueError, match="non-public address"):
        webhook_guard.delivery._get_or_create_webhook_session().post(f"{scheme}://localhost:{mock_server.port}")
    assert mock_server.connection_count == 0


def test_webhook_connects_to_validated_address(mock_server: MockServer, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(webhook_guard, "is_public_address", lambda _address: True)
    webhook_guard.restrict_webhook_connections()
    assert webhook_guard.delivery._get_or_create_webhook_session().post(mock_server.url, b"event").status_code == 200


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        *((address, True) for address in ("1.2.3.4", "2600::1", "64:ff9b::102:304")),
        *((address, False) for address in ("10.0.0.1", "100.64.0.1", "224.0.0.1", "::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "::a00:1")),
    ],
)
def test_is_public_address(address: str, expected: bool) -> None:
    assert webhook_guard.is_public_address(address) == expected
