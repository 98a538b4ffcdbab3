"""Runs servers on the loopback address."""

import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

TIMEOUT_SECONDS = 180
POLL_INTERVAL_SECONDS = 0.2


def find_free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition: Callable[[], Any], description: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"timed out after {TIMEOUT_SECONDS} s waiting until {description}"
        time.sleep(POLL_INTERVAL_SECONDS)


@contextmanager
def run_server(command: list[str], port: int, stop_signal: int, **options: Any) -> Iterator[None]:
    """Starts command, waits until port accepts connections, and sends stop_signal on exit."""
    with subprocess.Popen(command, **options) as process:

        def is_listening() -> bool:
            assert process.poll() is None, f"{command} exited with code {process.returncode}"
            with socket.socket() as connection:
                return connection.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(is_listening, f"{command[0]} listens on port {port}")
            yield
        finally:
            process.send_signal(stop_signal)


@dataclass
class MockRequest:
    path: str
    headers: dict[str, str]
    body: bytes


@dataclass
class MockServer:
    """An HTTP server that records its connections and POST requests, and sends a fixed response."""

    port: int = 0
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    connection_count: int = 0
    requests: list[MockRequest] = field(default_factory=list)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def run_mock_server() -> Iterator[MockServer]:
    mock = MockServer()

    class Handler(BaseHTTPRequestHandler):
        def setup(self) -> None:
            mock.connection_count += 1
            super().setup()

        def do_POST(self) -> None:
            mock.requests.append(MockRequest(self.path, dict(self.headers), self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(mock.status)
            for name, value in mock.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(mock.body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        mock.port = server.server_port
        threading.Thread(target=server.serve_forever).start()
        try:
            yield mock
        finally:
            server.shutdown()
