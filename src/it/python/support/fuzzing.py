"""Schemathesis hooks: they steer requests to objects that exist, and keep every local path inside one folder."""

import os
import random
import uuid
from typing import Any

import schemathesis

from support.api import CLASSIC, DELTA, Api
from support.tables import create_managed, field, struct, table_path

API = Api(os.environ["FUZZ_URL"], os.environ["FUZZ_TOKEN"])
SANDBOX = os.environ["FUZZ_SANDBOX"]
TABLE = "unity.default.orders"
LOCATIONS = {"location", "storage_location", "storage_root", "url"}
NAMES = {"catalog": "unity", "catalog_name": "unity", "schema": "default", "schema_name": "default", "table": "orders"}

chance = random.Random(1)
known: dict[str, str] = {}


@schemathesis.hook
def before_call(context: schemathesis.HookContext, case: schemathesis.Case, kwargs: dict[str, Any]) -> None:
    # Left to itself, nearly every request would name something absent, and end at a 404.
    real = known_values(case.path) if chance.random() < 0.7 else {}
    case.path_parameters = steered(case.path_parameters, real)
    case.query = steered(case.query, real)
    case.body = steered(case.body, real)


@schemathesis.hook
def after_call(context: schemathesis.HookContext, case: schemathesis.Case, response: schemathesis.Response) -> None:
    if case.method.upper() != "GET" and response.status_code < 300:
        known.clear()


def known_values(path: str) -> dict[str, str]:
    if not known:
        table = managed_table()
        known.update(NAMES, table_uri=table["location"])
        known.update(dict.fromkeys(("table_id", "table-id", "uuid"), table["table-uuid"]))
    return known | {"full_name": "unity.default" if "/schemas/" in path else TABLE}


def managed_table() -> dict[str, Any]:
    """Puts the table back, if an earlier request has dropped or renamed it or a parent."""
    loaded = API.send("GET", DELTA + table_path(TABLE))
    if loaded.ok and loaded.json()["metadata"]["table-type"] == "MANAGED":
        return loaded.json()["metadata"]
    API.send("DELETE", f"{CLASSIC}/catalogs/unity?force=true")
    API.call("POST", f"{CLASSIC}/catalogs", {"name": "unity"})
    API.call("POST", f"{CLASSIC}/schemas", {"catalog_name": "unity", "name": "default"})
    return create_managed(API, TABLE, struct(field("id", "long")))["metadata"]


def steered(node: Any, real: dict[str, str], key: str = "") -> Any:
    if isinstance(node, dict):
        return {name: steered(value, real, name) for name, value in node.items()}
    if isinstance(node, list):
        return [steered(element, real, key) for element in node]
    if not isinstance(node, str):
        return node
    if key in LOCATIONS and (real or "/" in node or ":" in node):
        return f"{SANDBOX}/{uuid.UUID(int=chance.getrandbits(128))}/{node.replace('.', '_')}"
    return real.get(key, node)
