"""Opens the database that the container's environment specifies."""

import os

import sqlalchemy

from postgresql_database import PostgreSQLDatabase
from sqlite_database import SQLiteDatabase
from status_error import StatusError

DATABASE_KIND = os.environ["DATABASE_KIND"]
DATABASE_URI = os.environ["MLFLOW_BACKEND_STORE_URI"]

Database = SQLiteDatabase | PostgreSQLDatabase


def parse_database_url() -> sqlalchemy.URL:
    """Validates DATABASE_URI before use, because connection errors for a malformed URI quote parts of the password."""
    try:
        url = sqlalchemy.make_url(DATABASE_URI)
        if url.get_backend_name() == DATABASE_KIND and "@" not in (url.host or "") and DATABASE_URI == DATABASE_URI.strip():
            return url
    except (sqlalchemy.exc.ArgumentError, ValueError):
        pass
    raise StatusError(f"the database Secret's uri must be one line, {DATABASE_KIND}://USER:PASSWORD@HOST:PORT/NAME, percent-encoded")


def open_database() -> Database:
    return {"sqlite": SQLiteDatabase, "postgresql": PostgreSQLDatabase}[DATABASE_KIND](parse_database_url())
