"""A server that is told not to touch the storage goes by what classic clients say."""

import json
import uuid
from pathlib import Path

import pyarrow as pa
from deltalake import write_deltalake

from support.api import CLASSIC, SLUICE
from support.server import running_server
from support.tables import create_managed, field, new_catalog, register_external, struct, table_path


def test_no_log_is_read(tmp_path: Path) -> None:
    with running_server({"SLUICE_COMMITS_VERIFY": "false"}) as server:
        api = server.api
        schema = new_catalog(api) + ".sales"
        table = create_managed(api, f"{schema}.orders", struct(field("id", "long")))["metadata"]
        column = {"name": "key", "type_name": "STRING", "type_text": "string", "type_json": json.dumps("string")}
        times = dict.fromkeys(("timestamp", "file_modification_timestamp"), table["last-commit-timestamp-ms"] + 1)
        commit = {
            "table_id": table["table-uuid"],
            "table_uri": table["location"],
            "commit_info": {"version": 1, "file_name": f"{1:020}.{uuid.uuid4()}.json", "file_size": 1} | times,
            "metadata": {
                "description": "Renamed",
                "schema": {"columns": [column]},
                "properties": {
                    "properties": {
                        key: value for key, value in table["properties"].items() if not key.startswith("delta.feature.")
                    }
                    | {"team": "web"}
                },
            },
        }
        api.call("POST", f"{CLASSIC}/delta/preview/commits", commit)

        changed = api.call("GET", f"{CLASSIC}/tables/{schema}.orders")
        assert (changed["comment"], [column["name"] for column in changed["columns"]]) == ("Renamed", ["key"])
        assert changed["properties"].items() >= {"team": "web", "delta.feature.catalogManaged": "supported"}.items()

        write_deltalake(tmp_path, pa.table({"id": [1]}))
        assert register_external(api, f"{schema}.clicks", tmp_path)["columns"] == []
        assert "reads no logs" in api.call("POST", SLUICE + table_path(f"{schema}.clicks") + "/refresh")["problem"]
