"""Tables for clients to work on, made through the API and on the local disk."""

import json
import secrets
import time
import uuid
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

from support.api import CLASSIC, DELTA, Api


def field(name: str, kind: Any) -> dict[str, Any]:
    """A column as the Delta log spells it."""
    return {"name": name, "type": kind, "nullable": True, "metadata": {}}


def struct(*fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "struct", "fields": list(fields)}


def new_catalog(api: Api) -> str:
    """The name of a new catalog, which holds the empty schema `sales`."""
    name = "c" + secrets.token_hex(6)
    api.call("POST", f"{CLASSIC}/catalogs", {"name": name})
    api.call("POST", f"{CLASSIC}/schemas", {"name": "sales", "catalog_name": name})
    return name


def table_path(full_name: str) -> str:
    """Below the root of Delta v1 or of Sluice's own API."""
    return "/catalogs/{}/schemas/{}/tables/{}".format(*full_name.split("."))


def register_external(api: Api, full_name: str, folder: Path) -> Any:
    """As Spark does it: without columns."""
    catalog, schema, name = full_name.split(".")
    request = {"catalog_name": catalog, "schema_name": schema, "name": name, "columns": []}
    storage = {"table_type": "EXTERNAL", "data_source_format": "DELTA", "storage_location": folder.as_uri()}
    return api.call("POST", f"{CLASSIC}/tables", request | storage)


def create_managed(api: Api, full_name: str, columns: dict[str, Any]) -> Any:
    """An empty table with what the catalog requires, staged as an engine does it."""
    catalog, schema, name = full_name.split(".")
    parent = f"{DELTA}/catalogs/{catalog}/schemas/{schema}"
    staged = api.call("POST", f"{parent}/staging-tables", {"name": name})
    protocol, properties, now = staged["required-protocol"], staged["required-properties"], time.time_ns() // 10**6
    actions = {
        "commitInfo": {"inCommitTimestamp": now, "timestamp": now, "txnId": str(uuid.uuid4())},
        "protocol": {_camel(key): value for key, value in protocol.items()},
        "metaData": {
            "id": str(uuid.uuid4()),
            "format": {"provider": "parquet", "options": {}},
            "schemaString": json.dumps(columns),
            "partitionColumns": [],
            "configuration": properties,
        },
    }
    log = Path(unquote(urlparse(staged["location"]).path), "_delta_log")
    log.mkdir(parents=True, exist_ok=True)
    (log / f"{0:020}.json").write_text("".join(json.dumps({kind: body}) + "\n" for kind, body in actions.items()))
    request = {"name": name, "table-type": "MANAGED", "location": staged["location"], "last-commit-timestamp-ms": now}
    metadata = {"columns": _kebab(columns), "protocol": protocol, "properties": properties}
    return api.call("POST", f"{parent}/tables", request | metadata)


def _camel(key: str) -> str:
    first, *rest = key.split("-")
    return first + "".join(word.title() for word in rest)


def _kebab(node: Any) -> Any:
    if isinstance(node, list):
        return [_kebab(element) for element in node]
    if not isinstance(node, dict):
        return node
    return {
        "".join(f"-{letter.lower()}" if letter.isupper() else letter for letter in key): (
            value if key == "metadata" else _kebab(value)
        )
        for key, value in node.items()
    }
