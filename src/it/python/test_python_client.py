"""The official Python client, `unitycatalog-client`."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import pytest
from unitycatalog import client as uc
from unitycatalog.client.exceptions import ApiException, NotFoundException

from support.api import CLASSIC
from support.server import Server
from support.tables import create_managed, field, new_catalog, struct

TOTAL = field("total", "decimal(10,3)")
COLUMN = uc.ColumnInfo(
    name="total", position=0, type_name="DECIMAL", type_text="decimal(10,3)", type_json=json.dumps(TOTAL)
)


def run(server: Server, steps: Callable[[uc.ApiClient], Awaitable[None]]) -> None:
    async def with_client() -> None:
        async with uc.ApiClient(uc.Configuration(host=server.url + CLASSIC)) as client:
            await steps(client)

    asyncio.run(with_client())


def test_catalogs_and_schemas(server: Server) -> None:
    async def steps(client: uc.ApiClient) -> None:
        catalogs, schemas = uc.CatalogsApi(client), uc.SchemasApi(client)
        created = await catalogs.create_catalog(uc.CreateCatalog(name="official", comment="Ours"))
        assert created in (await catalogs.list_catalogs()).catalogs
        assert (await catalogs.get_catalog("official")).comment == "Ours"

        await schemas.create_schema(uc.CreateSchema(catalog_name="official", name="draft"))
        renamed = await schemas.update_schema("official.draft", uc.UpdateSchema(new_name="final"))
        assert (await schemas.list_schemas("official")).schemas == [renamed]

        await catalogs.delete_catalog("official", force=True)
        with pytest.raises(NotFoundException):
            await schemas.get_schema("official.final")
        assert (await uc.MetastoresApi(client).summary()).metastore_id

    run(server, steps)


def test_tables_and_views(server: Server, tmp_path: Path) -> None:
    catalog = new_catalog(server.api)

    def request(name: str, **fields: Any) -> uc.CreateTable:
        return uc.CreateTable(catalog_name=catalog, schema_name="sales", name=name, columns=[COLUMN], **fields)

    async def steps(client: uc.ApiClient) -> None:
        tables = uc.TablesApi(client)
        table = await tables.create_table(
            request("orders", table_type="EXTERNAL", data_source_format="DELTA", storage_location=str(tmp_path))
        )
        view = await tables.create_table(request("totals", table_type="VIEW", view_definition="SELECT 1.5"))
        assert (table.columns[0].type_precision, table.columns[0].type_scale) == (10, 3)
        assert (await tables.get_table(f"{catalog}.sales.totals")).view_definition == "SELECT 1.5"

        first = await tables.list_tables(catalog, "sales", max_results=1)
        second = await tables.list_tables(catalog, "sales", max_results=1, page_token=first.next_page_token)
        assert (first.tables, second.tables, second.next_page_token) == ([table], [view], None)

        credential = await uc.TemporaryCredentialsApi(client).generate_temporary_table_credentials(
            uc.GenerateTemporaryTableCredential(table_id=table.table_id, operation="READ")
        )
        assert credential.url == tmp_path.as_uri()

        await tables.delete_table(f"{catalog}.sales.orders")
        assert (await tables.list_tables(catalog, "sales")).tables == [view]

    run(server, steps)


def test_managed_tables(server: Server) -> None:
    catalog = new_catalog(server.api)
    create_managed(server.api, f"{catalog}.sales.orders", struct(TOTAL))

    async def steps(client: uc.ApiClient) -> None:
        table = await uc.TablesApi(client).get_table(f"{catalog}.sales.orders")
        assert table.table_type == "MANAGED"
        report = uc.DeltaCommit(table_id=table.table_id, table_uri=table.storage_location, latest_backfilled_version=1)
        with pytest.raises(ApiException, match="the table is at version 0"):
            await uc.DeltaCommitsApi(client).commit(report)
        staged = await uc.TablesApi(client).create_staging_table(
            uc.CreateStagingTable(catalog_name=catalog, schema_name="sales", name="returns")
        )
        assert staged.id in staged.staging_location

    run(server, steps)


def test_volumes_are_not_supported(server: Server) -> None:
    async def steps(client: uc.ApiClient) -> None:
        with pytest.raises(ApiException, match="volumes are not supported"):
            await uc.VolumesApi(client).list_volumes("unity", "default")

    run(server, steps)
