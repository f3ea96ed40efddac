"""Iceberg readers with the settings of docs/clients.md. None of them has a key of its own for the store."""

import os
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from typing import Any

import polars
from pyiceberg.catalog.rest import RestCatalog
from pyiceberg.expressions import AlwaysTrue, EqualTo, IsNull

from support import duck

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Catalog:
    uri: str
    warehouse: str
    principal: str
    token: str
    on_disk: bool
    trino_port: int


@dataclass(frozen=True)
class Query:
    """Without a column it takes every row. A value of None stands for IS NULL."""

    namespace: str
    table: str
    snapshot: int | None = None
    column: str | None = None
    value: Any = None

    def where(self, timestamp: str = "TIMESTAMP '{}'") -> str:
        if self.column is None:
            return ""
        if self.value is None:
            return f' WHERE "{self.column}" IS NULL'
        if isinstance(self.value, datetime):
            literal = timestamp.format(self.value.replace(tzinfo=None).isoformat(" ", "microseconds"))
        elif isinstance(self.value, date):
            literal = f"DATE '{self.value}'"
        elif isinstance(self.value, str):
            literal = "'" + self.value.replace("'", "''") + "'"
        else:
            literal = str(self.value)
        return f' WHERE "{self.column}" = {literal}'


@cache
def rest_catalog(catalog: Catalog) -> RestCatalog:
    return RestCatalog(
        "sluice", uri=catalog.uri, warehouse=catalog.warehouse, credential=f"{catalog.principal}:{catalog.token}"
    )


def with_pyiceberg(catalog: Catalog, query: Query) -> Rows:
    table = rest_catalog(catalog).load_table((query.namespace, query.table))
    if query.column is None:
        condition = AlwaysTrue()
    else:
        condition = IsNull(query.column) if query.value is None else EqualTo(query.column, query.value)
    return table.scan(row_filter=condition, snapshot_id=query.snapshot).to_arrow().to_pylist()


def with_polars(catalog: Catalog, query: Query) -> Rows:
    table = rest_catalog(catalog).load_table((query.namespace, query.table))
    frame = polars.scan_iceberg(table, snapshot_id=query.snapshot)
    if query.column is not None:
        column = polars.col(query.column)
        frame = frame.filter(column.is_null() if query.value is None else column == query.value)
    return frame.collect().to_arrow().to_pylist()


@cache
def duckdb_connection(catalog: Catalog) -> Any:
    connection = duck.connect(("httpfs", "avro", "iceberg"))
    connection.execute("SET TimeZone = 'UTC'")
    connection.execute(
        "CREATE SECRET sluice (TYPE iceberg, CLIENT_ID ?, CLIENT_SECRET ?, OAUTH2_SERVER_URI ?)",
        [catalog.principal, catalog.token, catalog.uri + "/v1/oauth/tokens"],
    )
    connection.execute(f"ATTACH '{catalog.warehouse}' AS ice (TYPE iceberg, SECRET sluice, ENDPOINT '{catalog.uri}')")
    return connection


def with_duckdb(catalog: Catalog, query: Query) -> Rows:
    version = "" if query.snapshot is None else f" AT (VERSION => {query.snapshot})"
    statement = f'SELECT * FROM ice."{query.namespace}"."{query.table}"{version}{query.where()}'
    return duckdb_connection(catalog).execute(statement).to_arrow_table().to_pylist()


@cache
def clickhouse_session(catalog: Catalog) -> Any:
    from chdb.session import Session  # It takes seconds to load, and most runs do without it.

    os.chdir("/")  # It opens no file outside its working folder.
    session = Session()
    session.query("SET allow_experimental_database_iceberg = 1")
    session.query(
        f"CREATE DATABASE ice ENGINE = DataLakeCatalog('{catalog.uri}/v1') SETTINGS catalog_type = 'rest',"
        f" warehouse = '{catalog.warehouse}', auth_header = 'Authorization: Bearer {catalog.token}',"
        f" vended_credentials = {int(not catalog.on_disk)}"
    )
    return session


def with_clickhouse(catalog: Catalog, query: Query) -> Rows:
    version = "" if query.snapshot is None else f" SETTINGS iceberg_snapshot_id = {query.snapshot}"
    where = query.where("toDateTime64('{}', 6, 'UTC')")
    statement = f"SELECT * FROM ice.`{query.namespace}.{query.table}`{where}{version}"
    return clickhouse_session(catalog).query(statement, "ArrowTable").to_pylist()


def with_trino(catalog: Catalog, query: Query) -> Rows:
    from trino.dbapi import connect

    version = "" if query.snapshot is None else f" FOR VERSION AS OF {query.snapshot}"
    with connect(host="127.0.0.1", port=catalog.trino_port, user="test", timezone="UTC") as connection:
        cursor = connection.cursor()
        rows = cursor.execute(
            f'SELECT * FROM ice."{query.namespace}"."{query.table}"{version}{query.where()}'
        ).fetchall()
        return [dict(zip([column.name for column in cursor.description], row, strict=True)) for row in rows]


READERS = {
    "pyiceberg": with_pyiceberg,
    "polars": with_polars,
    "duckdb": with_duckdb,
    "clickhouse": with_clickhouse,
    "trino": with_trino,
}
