"""Removes a stored XSS from the web UI, which parses MLmodel files with a js-yaml schema that compiles "!!js/function" values.

A Content-Security-Policy without 'unsafe-eval' would also block it, but the UI's chart library compiles functions too.
"""

import flask

FUNCTION_TAG = b"tag:yaml.org,2002:js/function"
# A tag in a YAML document cannot contain a space, so no document can select the renamed type.
UNREACHABLE_TAG = b"disabled js/function"
STATIC_FILE_ENDPOINTS = ("serve_static_file", "static")


def disable_yaml_functions(app: flask.Flask) -> None:
    app.before_request(ignore_range_header)
    app.after_request(rename_function_tag)


def ignore_range_header() -> None:
    """Ensures that a browser cannot cache parts of an unmodified script."""
    if flask.request.endpoint in STATIC_FILE_ENDPOINTS:
        flask.request.environ.pop("HTTP_RANGE", None)


def rename_function_tag(response: flask.Response) -> flask.Response:
    if flask.request.endpoint in STATIC_FILE_ENDPOINTS and flask.request.path.endswith(".js") and response.status_code == 200:
        response.direct_passthrough = False
        response.set_data(response.get_data().replace(FUNCTION_TAG, UNREACHABLE_TAG))
    return response
