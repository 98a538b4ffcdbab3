"""Errors whose messages appear in the component's status, and therefore must not contain Secret values."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class StatusError(Exception):
    """An error whose message contains no Secret value."""


@contextmanager
def redact_exception(operation: str) -> Iterator[None]:
    """Logs the traceback of any other exception, and raises a StatusError that names only operation."""
    try:
        yield
    except StatusError:
        raise
    except Exception:
        traceback.print_exc()
        raise StatusError(f'cannot {operation}; see the log of container "prepare" for the cause') from None
