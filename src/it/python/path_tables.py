"""Uses Delta tables by path with deltalake, on behalf of the Spark suite's AdoptionTest.

Usage: path_tables.py COMMAND LOCATION... A location on S3 takes its endpoint and keys from the AWS_ variables.
"""

import sys
import time
from pathlib import Path

import pyarrow
from deltalake import DeltaTable, Field, QueryBuilder, Schema, write_deltalake
from deltalake.exceptions import DeltaError


def row(number: int) -> pyarrow.Table:
    return pyarrow.table({"id": pyarrow.array([number], pyarrow.int32()), "part": [f"p {number % 2}"]})


def create(plain: str, rich: str) -> None:
    """Version n of either table has the ids 1 to n. The rich one has lost the versions before its checkpoint, 2."""
    columns = [Field("id", "integer"), Field("part", "string")]
    DeltaTable.create(plain, Schema(columns))
    write_deltalake(plain, row(1), mode="append")

    twice = Field("twice", "integer", metadata={"delta.generationExpression": "id * 2"})
    settings = {
        "delta.enableChangeDataFeed": "true",
        "delta.constraints.positive": "id > 0",
        "delta.logRetentionDuration": "interval 0 seconds",
    }
    DeltaTable.create(
        rich, Schema([*columns, twice]), partition_by=["part"], configuration=settings, raise_if_key_not_exists=False
    )
    for number in (1, 2):
        write_deltalake(rich, row(number), mode="append")
    table = DeltaTable(rich)
    table.create_checkpoint()
    table.cleanup_metadata()
    write_deltalake(rich, row(3), mode="append")


def append_and_read(*locations: str) -> None:
    """Prints a line for each table: its ids after an append of 100, or the error."""
    for location in locations:
        try:
            write_deltalake(location, row(100), mode="append")
            query = QueryBuilder().register("t", DeltaTable(location))
            print(*pyarrow.table(query.execute("select id from t order by id").read_all())["id"].to_pylist())
        except DeltaError as error:
            print("refused:", str(error).replace("\n", " "))


def keep_appending(location: str, stop_file: str) -> None:
    """Prints each id that was acknowledged, until the file exists."""
    deadline = time.monotonic() + 100
    number = 0
    while not Path(stop_file).exists() and time.monotonic() < deadline:
        number += 1
        try:
            write_deltalake(location, row(number), mode="append")
            print(number)
        except DeltaError:
            time.sleep(0.02)


COMMANDS = {command.__name__: command for command in (create, append_and_read, keep_appending)}

if __name__ == "__main__":
    COMMANDS[sys.argv[1]](*sys.argv[2:])
