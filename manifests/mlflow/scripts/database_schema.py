"""MLflow's schema revisions, and the table that Dais adds to the schema."""

import functools

import sqlalchemy
from alembic.runtime.environment import EnvironmentContext
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from mlflow.store.db.utils import _get_alembic_config
from mlflow.store.tracking.dbmodels.initial_models import Base as InitialModel

ID_TABLE = sqlalchemy.Table("dais_database", sqlalchemy.MetaData(), sqlalchemy.Column("id", sqlalchemy.Text))


@functools.cache
def load_migrations() -> ScriptDirectory:
    return ScriptDirectory.from_config(_get_alembic_config(db_url=""))


def get_latest_revision() -> str:
    return load_migrations().get_current_head()


def is_known_revision(revision: str) -> bool:
    """Reports whether the installed MLflow release has a migration to revision."""
    return any(migration.revision == revision for migration in load_migrations().walk_revisions())


def read_revision(engine: sqlalchemy.Engine) -> str | None:
    """Returns the schema revision of the database, or None if it has no MLflow schema."""
    with engine.connect() as connection:
        return MigrationContext.configure(connection).get_current_revision()


def upgrade_schema(connection: sqlalchemy.Connection, revision: str) -> None:
    """Creates the schema, or migrates it to revision, in the transaction of connection. "mlflow db upgrade" opens its own."""
    if MigrationContext.configure(connection).get_current_revision() is None:
        InitialModel.metadata.create_all(connection)
    migrations = load_migrations()
    with EnvironmentContext(
        _get_alembic_config(db_url=""), migrations, fn=lambda current_revision, _: migrations._upgrade_revs(revision, current_revision)
    ) as context:
        context.configure(connection=connection, render_as_batch=True)
        context.run_migrations()
