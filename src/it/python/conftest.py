"""The servers that the tests share. Each starts when a test first asks for it."""

import os
import secrets
import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, sync_playwright

from support.api import CLASSIC
from support.server import Server, running_server

# No client may look for a cloud's metadata service, or send loopback traffic to a proxy.
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ["NO_PROXY"] = os.environ["no_proxy"] = "127.0.0.1,localhost"


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if os.environ.get("IT_FULL") != "true":
        items[:] = [item for item in items if not item.get_closest_marker("full")]


@pytest.fixture(scope="session")
def server() -> Iterator[Server]:
    """With default settings."""
    with running_server({}) as running:
        yield running


@pytest.fixture(scope="session")
def secured_server() -> Iterator[Server]:
    """With authentication on."""
    with running_server({"SLUICE_AUTH_ENABLED": "true", "SLUICE_AUTH_ADMIN_TOKEN": secrets.token_hex(24)}) as running:
        yield running


@pytest.fixture
def schema(server: Server) -> str:
    """The name of a new schema in the catalog `unity` of `server`."""
    name = "s" + secrets.token_hex(6)
    server.api.call("POST", f"{CLASSIC}/schemas", {"name": name, "catalog_name": "unity"})
    return name


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    """For one module only, because Playwright's event loop would be in the way of the tests that run their own."""
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on the PATH. Install it, or run .ci/run, which does.")
    with sync_playwright() as playwright:
        # No name resolves, so the browser reaches nothing but the servers of the tests.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        launched = playwright.chromium.launch(executable_path=chromium, args=[offline, "--no-proxy-server"])
        yield launched
        launched.close()
