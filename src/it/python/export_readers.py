"""Opens an export with each Python reader, on behalf of the Spark suite's ExportTest.

Usage: export_readers.py LOCATION FIRST LAST. Prints JSON: for each reader and version the rows, or the error as a
string, and what became of a write and of a VACUUM.
"""

import json
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import polars
import pyarrow
from deltalake import DeltaTable, QueryBuilder, write_deltalake

from support import duck


def with_deltalake(location: str, version: int) -> pyarrow.Table:
    query = QueryBuilder().register("export", DeltaTable(location, version=version))
    return pyarrow.table(query.execute("select * from export").read_all())


def with_pyarrow(location: str, version: int) -> pyarrow.Table:
    return DeltaTable(location, version=version).to_pyarrow_table()


def with_polars(location: str, version: int) -> pyarrow.Table:
    return polars.read_delta(location, version=version).to_arrow()


def with_duckdb(location: str, version: int) -> pyarrow.Table:
    with duck.connect() as connection:
        return connection.execute("select * from delta_scan(?, version => ?)", [location, version]).to_arrow_table()


READERS = {"deltalake": with_deltalake, "pyarrow": with_pyarrow, "polars": with_polars, "duckdb": with_duckdb}


def rows(reader: Callable[[str, int], pyarrow.Table], location: str, version: int) -> list[str]:
    return [
        "|".join("null" if value is None else str(value) for value in row.values())
        for row in reader(location, version).to_pylist()
    ]


def outcome(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def main(location: str, first: int, last: int) -> None:
    report: dict[str, Any] = {
        name: {version: outcome(partial(rows, reader, location, version)) for version in range(first, last + 1)}
        for name, reader in READERS.items()
    }
    report["write"] = outcome(lambda: write_deltalake(location, with_deltalake(location, last), mode="append"))
    vacuum = partial(DeltaTable.vacuum, retention_hours=0, dry_run=False, enforce_retention_duration=False, full=True)
    report["vacuum"] = outcome(lambda: vacuum(DeltaTable(location)))
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
