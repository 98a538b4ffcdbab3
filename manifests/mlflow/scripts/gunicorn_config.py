"""Gunicorn configuration that restricts what clients can make the MLflow server do. MLflow 3.10 has no settings for this."""

from gunicorn.workers.base import Worker


def post_worker_init(worker: Worker) -> None:
    """Runs before worker accepts a request. An exception stops the server, so it never runs without these restrictions."""
    # MLflow must be imported after gunicorn has read its configuration.
    from artifact_guard import restrict_artifact_locations
    from request_limits import limit_request_size
    from ui_guard import disable_yaml_functions
    from webhook_guard import ignore_undecryptable_secrets, restrict_webhook_connections

    restrict_artifact_locations()
    restrict_webhook_connections()
    ignore_undecryptable_secrets()
    limit_request_size(worker.wsgi)
    disable_yaml_functions(worker.wsgi)
