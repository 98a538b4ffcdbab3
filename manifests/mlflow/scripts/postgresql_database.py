"""Dumps, restores and migrates a PostgreSQL database.

MLflow's image has no pg_dump. A dump therefore contains only rows and sequence values, and a restore recreates the schema by
running MLflow's migrations up to the dump's revision.
"""

import json
from zipfile import ZipFile

import sqlalchemy

import database_schema
from status_error import StatusError

ADVISORY_LOCK_KEY = int.from_bytes(b"daismlfl", "big")
INDEX_MEMBER = "postgresql.json"
# Selects the stored columns of each table. A table that the role cannot read belongs to another application.
COLUMNS_QUERY = """
SELECT relname, array_agg(attname::text ORDER BY attnum) FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema()) AND relkind = 'r'
  AND has_table_privilege(pg_class.oid, 'SELECT') AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
GROUP BY relname
"""
SEQUENCES_QUERY = "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema()"


class PostgreSQLDatabase:
    def __init__(self, url: sqlalchemy.URL) -> None:
        self.engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
        self.lock_connection: sqlalchemy.Connection | None = None

    def acquire_lock(self) -> None:
        """Blocks the other replicas' init containers until the process exits. A transaction lock also works behind PgBouncer."""
        self.lock_connection = self.engine.connect()
        self.lock_connection.exec_driver_sql("SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
        self.lock_connection.execute(sqlalchemy.select(sqlalchemy.func.pg_advisory_xact_lock(ADVISORY_LOCK_KEY)))

    def dump(self, archive: ZipFile) -> None:
        with self.engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            columns_by_table = query_dictionary(connection, COLUMNS_QUERY)
            for table, columns in columns_by_table.items():
                with archive.open(f"tables/{table}", "w", force_zip64=True) as member:
                    connection.connection.cursor().copy_expert(f"COPY {format_table(connection, table, columns)} TO STDOUT", member)
            sequence_values = query_dictionary(connection, SEQUENCES_QUERY)
        archive.writestr(INDEX_MEMBER, json.dumps({"columns": columns_by_table, "sequences": sequence_values}))

    def restore(self, archive: ZipFile, revision: str) -> None:
        """Loads archive in one transaction. It requires a database without an MLflow schema, so it never overwrites data."""
        if database_schema.read_revision(self.engine) is not None:
            raise StatusError("restoreFrom requires an empty database: create one, and set the database Secret's uri to it")
        index = json.loads(archive.read(INDEX_MEMBER))
        with self.engine.begin() as connection:
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            unrelated_tables = set(sqlalchemy.inspect(connection).get_table_names()) - {database_schema.ID_TABLE.name}
            unrelated_sequences = query_dictionary(connection, SEQUENCES_QUERY)
            database_schema.upgrade_schema(connection, revision)
            database_schema.ID_TABLE.create(connection, checkfirst=True)
            metadata = sqlalchemy.MetaData()
            metadata.reflect(connection, only=lambda name, _: name not in unrelated_tables, resolve_fks=False)
            # Some migrations insert rows, which the dump also contains.
            for table in reversed(metadata.sorted_tables):
                connection.execute(table.delete())
            for table in metadata.sorted_tables:
                target = format_table(connection, table.name, index["columns"][table.name])
                with archive.open(f"tables/{table.name}") as member:
                    connection.connection.cursor().copy_expert(f"COPY {target} FROM STDIN", member)
            for sequence in query_dictionary(connection, SEQUENCES_QUERY).keys() - unrelated_sequences.keys():
                # setval does nothing for null, the value of an unused sequence.
                statement = sqlalchemy.text("SELECT setval(quote_ident(:sequence), :value)")
                connection.execute(statement, {"sequence": sequence, "value": index["sequences"][sequence]})

    def migrate(self, revision: str) -> None:
        with self.engine.begin() as connection:
            database_schema.upgrade_schema(connection, revision)


def query_dictionary(connection: sqlalchemy.Connection, query: str) -> dict[str, object]:
    """Returns the second column of the result of query, keyed by the first."""
    return dict(connection.exec_driver_sql(query).all())


def format_table(connection: sqlalchemy.Connection, table: str, columns: list[str]) -> str:
    quote = connection.dialect.identifier_preparer.quote_identifier
    return f"{quote(table)} ({', '.join(map(quote, columns))})"
