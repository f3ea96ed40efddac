"""DuckDB with its extensions loaded from the virtual environment. DuckDB checks their signatures as usual."""

from importlib.resources import files

import duckdb


def connect() -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})
    for name in ("httpfs", "delta", "unity_catalog"):
        package = files(f"duckdb_extension_{name}")
        connection.load_extension(str(package / f"extensions/v{duckdb.__version__}/{name}.duckdb_extension"))
    return connection
