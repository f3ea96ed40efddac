"""A newcomer's first clicks, in headless Chromium. Each step leaves a screenshot in target/swagger-ui."""

import json
import shutil
from collections.abc import Iterator
from typing import Any

import pytest
from playwright.sync_api import Page, expect, sync_playwright

from support.api import CLASSIC, DELTA
from support.server import TARGET, Server

SCREENSHOTS = TARGET / "swagger-ui"


@pytest.fixture
def page() -> Iterator[Page]:
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on the PATH. Install it, or run .ci/run, which does.")
    with sync_playwright() as playwright:
        # No name resolves, so the browser reaches nothing but the server.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=chromium, args=[offline, "--no-proxy-server"])
        yield browser.new_page(viewport={"width": 1280, "height": 1600})
        browser.close()


def test_try_it_out_runs_the_examples_as_they_stand(page: Page, server: Server) -> None:
    requested: list[str] = []
    errors: list[str] = []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error.message))

    page.goto(server.url + "/q/swagger-ui")
    expect(page.locator(".info .title")).to_contain_text("Sluice", timeout=60_000)
    page.screenshot(path=SCREENSHOTS / "start.png")

    schema = try_out(page, "createSchema", 200)
    created = try_out(page, "createTable", 200)
    loaded = try_out(page, "loadTable", 200)
    try_out(page, "deleteTable", 204)

    assert server.api.call("GET", f"{CLASSIC}/schemas/{schema['full_name']}")["schema_id"] == schema["schema_id"]
    assert loaded["metadata"] == created["metadata"]
    assert server.api.send("GET", f"{DELTA}/catalogs/unity/schemas/default/tables/orders").status_code == 404
    expect(page.locator(".errors-wrapper")).to_have_count(0)
    assert errors == []
    assert [url for url in requested if not url.startswith((server.url + "/", "data:"))] == []


def try_out(page: Page, operation_id: str, status: int) -> Any:
    """Executes an operation without typing anything, and returns the reply that the page shows."""
    operation = page.locator(f".opblock[id$='-{operation_id}']")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()

    reply = operation.locator(".live-responses-table tbody")
    expect(reply.locator(".response-col_status")).to_have_text(str(status), timeout=30_000)
    operation.screenshot(path=SCREENSHOTS / f"{operation_id}.png")
    return None if status == 204 else json.loads(reply.locator(".highlight-code code").inner_text())
