"""DuckDB and its `unity_catalog` extension, with authentication off and on."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from deltalake import write_deltalake

from support import duck
from support.api import CLASSIC, DELTA, SLUICE
from support.server import Server
from support.tables import create_managed, field, new_catalog, register_external, struct, table_path
from support.waiting import eventually

TAGS = {"type": "array", "elementType": "string", "containsNull": True}
COLUMNS = struct(
    field("id", "long"),
    field("total", "decimal(10,2)"),
    field("buyer", struct(field("age", "integer"))),
    field("tags", TAGS),
)
ARROW_COLUMNS = {
    "id": pa.int64(),
    "total": pa.decimal128(10, 2),
    "buyer": pa.struct({"age": pa.int32()}),
    "tags": pa.list_(pa.string()),
}
ROW = (1, Decimal("12.50"), {"age": 7}, ["new"])
VALUES = "12.5, {'age': 7}, ['new']"


@dataclass(frozen=True)
class Catalog:
    """A new catalog, and the token of one who works in it."""

    server: Server
    name: str
    token: str | None

    def attach(self) -> duckdb.DuckDBPyConnection:
        return duck.attach(self.server.url, self.token, self.name, "sales")

    def table(self, name: str) -> str:
        return f"{self.name}.sales.{name}"


def catalog_for_user(server: Server, *privileges: str) -> Catalog:
    name = new_catalog(server.api)
    user = f"user_{name}"
    server.api.call("POST", f"{SLUICE}/principals", {"name": user})
    change = {"principal": user, "add": ["USE CATALOG", "USE SCHEMA", *privileges]}
    server.api.call("PATCH", f"{CLASSIC}/permissions/catalog/{name}", {"changes": [change]})
    return Catalog(server, name, server.api.call("POST", f"{SLUICE}/principals/{user}/tokens", {})["token"])


@pytest.fixture(params=["open", "secured"])
def catalog(request: pytest.FixtureRequest) -> Catalog:
    if request.param == "secured":
        return catalog_for_user(request.getfixturevalue("secured_server"), "SELECT", "MODIFY")
    server = request.getfixturevalue("server")
    return Catalog(server, new_catalog(server.api), None)


def test_shows_more_tables_than_fit_a_page(catalog: Catalog) -> None:
    names = [f"t{number:03}" for number in range(105)]
    for name in names:
        create_managed(catalog.server.api, catalog.table(name), COLUMNS)

    reader = catalog.attach()
    # The extension's first listing races with itself: a second thread may find the catalog still empty.
    reader.execute("SET threads = 1")

    shown = reader.execute("SELECT name, column_types FROM (SHOW ALL TABLES) ORDER BY name").fetchall()

    assert shown == [(name, ["BIGINT", "DECIMAL(10,2)", "STRUCT(age INTEGER)", "VARCHAR[]"]) for name in names]


def test_reads_an_external_table_registered_without_columns(catalog: Catalog, tmp_path: Path) -> None:
    write_deltalake(tmp_path, pa.table([[value] for value in ROW], schema=pa.schema(ARROW_COLUMNS)))
    catalog.server.api.call("POST", f"{CLASSIC}/external-locations", {"name": catalog.name, "url": tmp_path.as_uri()})
    register_external(catalog.server.api, catalog.table("orders"), tmp_path)

    assert catalog.attach().execute(f"FROM {catalog.table('orders')}").fetchall() == [ROW]


def test_inserts_into_a_managed_table(catalog: Catalog) -> None:
    api, table = catalog.server.api, catalog.table("orders")
    create_managed(api, table, COLUMNS)
    writer = catalog.attach()

    writer.execute(f"INSERT INTO {table} VALUES (1, {VALUES})")
    writer.execute(f"INSERT INTO {table} VALUES (2, {VALUES})")

    rows = [ROW, (2, *ROW[1:])]
    assert api.call("GET", DELTA + table_path(table))["latest-table-version"] == 2
    assert catalog.attach().execute(f"FROM {table} ORDER BY id").fetchall() == rows
    eventually(lambda: not api.call("GET", DELTA + table_path(table))["commits"], "the commits to be published")
    assert catalog.attach().execute(f"FROM {table} ORDER BY id").fetchall() == rows


def test_reads_the_sample_of_a_first_start(server: Server) -> None:
    rows = duck.attach(server.url, None, "unity").execute("SELECT river FROM unity.default.sample ORDER BY id")

    assert [river for (river,) in rows.fetchall()] == ["Nile", "Amazon", "Yangtze", "Mississippi", "Danube"]


def test_a_reader_cannot_insert_and_a_stranger_sees_nothing(secured_server: Server) -> None:
    catalog = catalog_for_user(secured_server, "SELECT")
    table = catalog.table("orders")
    create_managed(secured_server.api, table, COLUMNS)

    with pytest.raises(duckdb.Error, match=r"403|Forbidden|MODIFY"):
        catalog.attach().execute(f"INSERT INTO {table} VALUES (1, {VALUES})")
    with pytest.raises(duckdb.Error, match=r"401|Unauthorized"):
        duck.attach(secured_server.url, "wrong", catalog.name).execute(f"FROM {table}")
    assert catalog.attach().execute(f"FROM {table}").fetchall() == []
