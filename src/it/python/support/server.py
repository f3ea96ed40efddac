"""The packaged server, started as a user starts it: its own process, embedded database and data folder."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import requests

from support.api import Api
from support.waiting import eventually

SUITE = Path(__file__).resolve().parents[1]
JAR = SUITE.parents[2] / "target/quarkus-app/quarkus-run.jar"
TARGET = SUITE / "target"


@dataclass(frozen=True)
class Server:
    url: str
    data_dir: Path
    log: Path
    admin_token: str | None

    @property
    def api(self) -> Api:
        """Calls as the first administrator."""
        return Api(self.url, self.admin_token)

    def settings_of_replica(self) -> dict[str, str]:
        """For a second server on this one's embedded database."""
        database = self.data_dir / "postgres/data"
        port = (database / "postmaster.pid").read_text().splitlines()[3]
        return {
            "QUARKUS_DATASOURCE_JDBC_URL": f"jdbc:postgresql://127.0.0.1:{port}/postgres",
            "QUARKUS_DATASOURCE_USERNAME": "sluice",
            "QUARKUS_DATASOURCE_PASSWORD": (database / "sluice.password").read_text().strip(),
            "SLUICE_STORAGE_ROOT": (self.data_dir / "warehouse").as_uri(),
        }


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_server(settings: Mapping[str, str]) -> Iterator[Server]:
    """Starts a server with these environment variables, and yields once it is ready."""
    assert JAR.exists(), f"{JAR} is missing: run `mvn -DskipTests package` in the project's root"
    port = free_port()
    TARGET.mkdir(exist_ok=True)
    server = Server(
        url=f"http://127.0.0.1:{port}",
        data_dir=Path(tempfile.mkdtemp(prefix="sluice-it-")).resolve(),
        log=TARGET / f"server-{port}.log",
        admin_token=settings.get("SLUICE_AUTH_ADMIN_TOKEN"),
    )
    # The developer's own settings could point the tests at a real database or bucket.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("SLUICE_", "QUARKUS_"))}
    environment = inherited | {"SLUICE_DATA_DIR": str(server.data_dir), "QUARKUS_HTTP_PORT": str(port), **settings}
    java = Path(os.environ["JAVA_HOME"], "bin/java") if "JAVA_HOME" in os.environ else "java"
    with server.log.open("w") as log:
        process = subprocess.Popen(
            [java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", JAR],
            env=environment,
            stdout=log,
            stderr=subprocess.STDOUT,
        )
    try:
        eventually(lambda: _is_ready(server, process), f"the server that logs to {server.log}", seconds=120)
        yield server
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
        shutil.rmtree(server.data_dir, ignore_errors=True)


def _is_ready(server: Server, process: subprocess.Popen[bytes]) -> bool:
    assert process.poll() is None, "The server stopped while starting:\n" + server.log.read_text()
    try:
        return server.api.send("GET", "/q/health/ready").ok
    except requests.ConnectionError:
        return False
