"""Polars' catalog client."""

from decimal import Decimal
from pathlib import Path

import polars as pl
import pytest

from support.server import Server
from support.tables import create_managed, field, new_catalog, register_external, struct

ROWS = pl.DataFrame(
    {"id": [1], "total": [Decimal("1.25")], "tags": [["new"]], "buyer": [{"age": 7}]},
    schema={
        "id": pl.Int64,
        "total": pl.Decimal(10, 2),
        "tags": pl.List(pl.String),
        "buyer": pl.Struct({"age": pl.Int32}),
    },
)


@pytest.fixture
def client(server: Server) -> pl.Catalog:
    return pl.Catalog(server.url, bearer_token=None, require_https=False)


def test_creates_writes_lists_and_deletes(client: pl.Catalog, tmp_path: Path) -> None:
    client.create_catalog("bears")
    client.create_namespace("bears", "arctic")
    client.create_table(
        "bears",
        "arctic",
        "orders",
        schema=ROWS.schema,
        table_type="EXTERNAL",
        data_source_format="DELTA",
        storage_root=tmp_path.as_uri(),
    )
    client.write_table(ROWS, "bears", "arctic", "orders", delta_mode="append")

    assert "bears" in [catalog.name for catalog in client.list_catalogs()]
    assert [namespace.name for namespace in client.list_namespaces("bears")] == ["arctic"]
    assert client.get_table_info("bears", "arctic", "orders").get_polars_schema() == ROWS.schema
    assert client.scan_table("bears", "arctic", "orders").collect().equals(ROWS)

    client.delete_table("bears", "arctic", "orders")
    assert client.list_tables("bears", "arctic") == []


def test_lists_tables_that_others_made(server: Server, client: pl.Catalog, tmp_path: Path) -> None:
    catalog = new_catalog(server.api)
    ROWS.write_delta(tmp_path)
    register_external(server.api, f"{catalog}.sales.external", tmp_path)
    create_managed(server.api, f"{catalog}.sales.managed", struct(field("id", "long")))

    schemas = {table.name: table.get_polars_schema() for table in client.list_tables(catalog, "sales")}

    assert schemas == {"external": ROWS.schema, "managed": {"id": pl.Int64}}
    assert client.scan_table(catalog, "sales", "external").collect().equals(ROWS)
