"""Limits the size of request bodies. MLflow buffers an artifact on the node's disk, and any other body in memory."""

import json
import os

import flask
from werkzeug.exceptions import RequestEntityTooLarge

MAX_UPLOAD_BYTES = int(os.environ["MAX_UPLOAD_BYTES"])
MAX_REQUEST_BYTES = int(os.environ["MAX_REQUEST_BYTES"])
UPLOAD_ENDPOINT = "_upload_artifact"


def limit_request_size(app: flask.Flask) -> None:
    app.before_request(enforce_size_limit)
    app.register_error_handler(RequestEntityTooLarge, create_error_response)


def get_size_limit() -> tuple[str, int]:
    """Returns the name and the value of the variable that limits the current request."""
    if flask.request.endpoint == UPLOAD_ENDPOINT:
        return "MAX_UPLOAD_BYTES", MAX_UPLOAD_BYTES
    return "MAX_REQUEST_BYTES", MAX_REQUEST_BYTES


def enforce_size_limit() -> None:
    _, limit = get_size_limit()
    if (flask.request.content_length or 0) > limit:
        raise RequestEntityTooLarge
    # Werkzeug rejects a chunked body as soon as it has read max_content_length bytes, even if no more follow.
    flask.request.max_content_length = limit + 1


def create_error_response(error: RequestEntityTooLarge) -> flask.Response:
    variable_name, limit = get_size_limit()
    body = {"error_code": "BAD_REQUEST", "message": f"the request body exceeds the server's {variable_name} of {limit} bytes"}
    return flask.Response(json.dumps(body), status=error.code, mimetype="application/json")
