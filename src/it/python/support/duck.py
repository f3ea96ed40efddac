"""DuckDB with its extensions loaded from the virtual environment. DuckDB checks their signatures as usual."""

import sys
from importlib.resources import files

import duckdb


def connect() -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})
    for name in ("httpfs", "delta", "unity_catalog"):
        package = files(f"duckdb_extension_{name}")
        connection.load_extension(str(package / f"extensions/v{duckdb.__version__}/{name}.duckdb_extension"))
    return connection


def attach(url: str, token: str | None, catalog: str, default_schema: str = "default") -> duckdb.DuckDBPyConnection:
    """A connection with the server's catalog attached under its own name."""
    connection = connect()
    connection.execute("CREATE SECRET (TYPE unity_catalog, ENDPOINT ?, TOKEN ?)", [url, token or "none"])
    connection.execute(f"ATTACH '{catalog}' AS {catalog} (TYPE unity_catalog, DEFAULT_SCHEMA '{default_schema}')")
    return connection


if __name__ == "__main__":
    # For the Spark suite: `python -m support.duck URL CATALOG SQL` prints each row as its values joined by `|`.
    _, server_url, catalog_name, statement = sys.argv
    for row in attach(server_url, None, catalog_name).execute(statement).fetchall():
        print(*row, sep="|")
