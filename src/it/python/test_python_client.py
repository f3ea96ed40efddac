"""The official Python client, `unitycatalog-client`."""

import asyncio

from unitycatalog.client import ApiClient, CatalogsApi, Configuration

from support.api import CLASSIC
from support.server import Server


def test_lists_catalogs(server: Server) -> None:
    async def names() -> list[str]:
        async with ApiClient(Configuration(host=server.url + CLASSIC)) as client:
            return [catalog.name for catalog in (await CatalogsApi(client).list_catalogs()).catalogs]

    assert "unity" in asyncio.run(names())
