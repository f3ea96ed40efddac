"""The OpenAPI UI as a newcomer uses it, in headless Chromium."""

import json
import secrets
from collections.abc import Iterator
from functools import reduce
from typing import Any

import pytest
from playwright.sync_api import Browser, Locator, Page, expect

from support.api import DELTA
from support.server import TARGET, Server, running_server

ZEROS = "00000000-0000-0000-0000-000000000000"
SOME_LOCATION = "file:///paste/the/storage_location"


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """Fails afterwards if a script threw, or if anything was asked of another host."""
    opened = browser.new_page(viewport={"width": 1280, "height": 1600})
    faults: list[str] = []
    allowed = ("http://127.0.0.1:", "data:")
    opened.on("request", lambda request: None if request.url.startswith(allowed) else faults.append(request.url))
    opened.on("pageerror", lambda error: faults.append(error.message))
    yield opened
    opened.close()
    assert faults == []


@pytest.mark.full
def test_the_story_runs_from_top_to_bottom_with_authentication(page: Page) -> None:
    token = secrets.token_hex(24)
    with running_server({"SLUICE_AUTH_ENABLED": "true", "SLUICE_AUTH_ADMIN_TOKEN": token}) as server:
        paths = server.api.call("GET", "/q/openapi?format=json")["paths"]
        operations = {operation["operationId"]: operation for item in paths.values() for operation in item.values()}
        open_ui(page, server)
        page.screenshot(path=TARGET / "swagger-ui.png")
        expect(page.locator(".authorization__btn .locked")).to_have_count(0)
        dialog = authorize(page, "Value:")
        dialog.get_by_role("textbox").fill(token)
        dialog.get_by_role("button", name="Apply credentials").click()
        dialog.get_by_role("button", name="Close").click()

        shown = page.locator(".opblock").evaluate_all("blocks => blocks.map(block => block.id.split('-').pop())")
        story = [name for name in shown if "x-step" in operations[name]]
        replies: dict[str, Any] = {}
        for name in story:
            # The page redraws every operation at each click, which takes seconds unless they are filtered.
            page.get_by_placeholder("Filter by tag").fill(operations[name]["tags"][0])
            operation = try_out(page, name)
            if paste := operations[name].get("x-paste"):
                source = replies[paste["from"]]
                pasted = reduce(lambda node, key: node[key], paste["id"].split("/")[1:], source)
                paste_into(operation, {ZEROS: pasted, SOME_LOCATION: source.get("location", "")})
            replies[name] = execute(page, operation)
            operation.locator(".opblock-summary-control").click()

    assert story[0] == "loadTable"
    assert len(story) > 90
    assert replies["loadTable"]["metadata"]["columns"]["fields"][1]["name"] == "river"
    assert "etl" in [user["name"] for user in replies["listTableAccess"]["principals"]]
    assert replies["restoreTable"]["name"] == "orders"


def test_an_operation_survives_a_reload(page: Page, server: Server) -> None:
    open_ui(page, server)
    expect(page).to_have_title("Sluice API")
    page.get_by_placeholder("Filter by tag").fill("Delta")
    expect(page.locator(".opblock-tag")).to_have_count(3)
    try_out(page, "loadTable")

    page.reload()
    operation = page.locator(".opblock[id$='-loadTable']")
    operation.get_by_role("button", name="Try it out").click()

    assert execute(page, operation) == server.api.call("GET", f"{DELTA}/catalogs/unity/schemas/default/tables/sample")


def test_a_wrong_oauth_secret_is_told_in_the_page(page: Page, secured_server: Server) -> None:
    open_ui(page, secured_server)
    dialog = authorize(page, "client_id:")
    dialog.get_by_label("client_id:").fill("admin")
    dialog.get_by_label("client_secret:").fill("wrong")
    with page.expect_response("**/oauth/token") as refusal:
        dialog.locator(".authorize").click()

    assert "www-authenticate" not in refusal.value.all_headers(), "The browser would raise its own prompt"
    expect(dialog).to_contain_text("invalid_client")


def open_ui(page: Page, server: Server) -> None:
    page.goto(server.url + "/q/swagger-ui")
    expect(page.locator(".opblock").first).to_be_visible(timeout=60_000)


def authorize(page: Page, label: str) -> Locator:
    page.locator(".auth-wrapper .authorize").click()
    return page.locator(".auth-container").filter(has_text=label).last


def try_out(page: Page, operation_id: str) -> Locator:
    operation = page.locator(f".opblock[id$='-{operation_id}']")
    operation.locator(".opblock-summary-control").click()
    operation.locator(".try-out__btn").click()
    return operation


def paste_into(operation: Locator, values: dict[str, str]) -> None:
    for field in operation.locator("input[type=text], textarea").all():
        example = field.input_value()
        pasted = reduce(lambda text, pair: text.replace(*pair), values.items(), example)
        if pasted != example:
            field.fill(pasted)
    # The page takes a field's text only after a pause in the typing.
    operation.page.wait_for_timeout(500)


def execute(page: Page, operation: Locator) -> Any:
    """Returns the reply, which must be a success and be shown."""
    with page.expect_response("**/api/**") as sent:
        operation.locator(".execute").click()
    reply = sent.value
    body = "" if reply.status == 204 or reply.request.method == "HEAD" else reply.text()
    assert reply.ok, f"{reply.url}: {body}"
    expect(operation.locator(".live-responses-table tbody .response-col_status")).to_have_text(str(reply.status))
    return json.loads(body) if body.startswith("{") else body
