"""Follows every link of the console, in a catalog where all text is markup, as an administrator and as a reader."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, urlparse

import pyarrow as pa
import pytest
import requests
from deltalake import CommitProperties, write_deltalake
from playwright.sync_api import Browser, expect

from support.api import CLASSIC, DELTA, SLUICE
from support.console import Person, visiting
from support.people import User, let_read, new_user
from support.server import Server, running_server
from support.tables import register_external
from support.waiting import eventually

# A name can hold no dot, slash or space.
NAME = "'\"><xss>{x}&amp;%2F+;?#é"
TEXT = "</textarea></title>'\"><xss><img src=x onerror=alert(1)>{#if}"
ESCAPED = quote(NAME, safe="")
TABLE = f"/catalogs/{ESCAPED}/schemas/{ESCAPED}/tables/{ESCAPED}"
ADMIN_TOKEN = "a" * 48


@dataclass(frozen=True)
class World:
    server: Server
    reader: User


@dataclass(frozen=True)
class Visited:
    status: int
    text: str
    form: dict[str, str] | None


@pytest.fixture(scope="module")
def world(tmp_path_factory: pytest.TempPathFactory) -> Iterator[World]:
    with running_server({"SLUICE_AUTH_ENABLED": "true", "SLUICE_AUTH_ADMIN_TOKEN": ADMIN_TOKEN}) as server:
        api, folder = server.api, tmp_path_factory.mktemp("lake")
        api.call("DELETE", f"{CLASSIC}/catalogs/unity?force=true")
        described = {"name": NAME, "comment": TEXT, "properties": {TEXT: TEXT}}
        api.call("POST", f"{CLASSIC}/catalogs", described)
        api.call("POST", f"{CLASSIC}/schemas", described | {"catalog_name": NAME})
        api.call("POST", f"{CLASSIC}/external-locations", {"name": NAME, "comment": TEXT, "url": folder.as_uri()})
        schema = pa.schema([pa.field("<xss>", pa.string(), metadata={"comment": TEXT})])
        claims = CommitProperties(custom_metadata={"userMetadata": TEXT})
        write_deltalake(folder / "t", pa.table([[TEXT]], schema=schema), description=TEXT, commit_properties=claims)
        first_commit = folder / "t/_delta_log" / f"{0:020}.json"
        first_commit.write_text(first_commit.read_text().replace('"WRITE"', '"<xss>WRITE"'))
        register_external(api, f"{NAME}.{NAME}.plain", folder / "t")
        script = f"print([[{TEXT}]]) require('hook').fail([[{TEXT}]])"
        action = {"on": "post-rename-table", "hooks": [{"id": "x", "type": "lua", "properties": {"script": script}}]}
        api.call("PUT", f"{SLUICE}/catalogs/{ESCAPED}/actions/loud.yaml", action)
        api.call("POST", f"{DELTA}/catalogs/{ESCAPED}/schemas/{ESCAPED}/tables/plain/rename", {"new-name": NAME})
        api.call("POST", f"{SLUICE}{TABLE}/adopt")
        api.call("PUT", f"{SLUICE}{TABLE}/exports/{ESCAPED}", {"format": "delta"})
        api.call("POST", f"{SLUICE}{TABLE}/maintenance", {"operation": "checkpoint"})
        view = {"catalog_name": NAME, "schema_name": NAME, "name": "view", "table_type": "VIEW", "columns": []}
        api.call("POST", f"{CLASSIC}/tables", view | {"view_definition": TEXT, "properties": {TEXT: TEXT}})
        reader = new_user(api, TEXT, groups=(TEXT,))
        let_read(api, NAME, TEXT)
        eventually(lambda: api.call("GET", f"{SLUICE}/tasks?state=DEAD")["tasks"], "the hook to fail")
        yield World(server, reader)


@pytest.fixture(scope="module")
def as_admin(browser: Browser, world: World) -> dict[str, Visited]:
    with visiting(browser, world.server.url, ADMIN_TOKEN) as admin:
        return crawl(admin)


def crawl(person: Person) -> dict[str, Visited]:
    """Each page that links lead to, by its address. Fails if markup has become an element."""
    pages: dict[str, Visited] = {}
    waiting = ["/ui", "/ui/search?q=xss"]
    while waiting:
        path = waiting.pop()
        if path in pages:
            continue
        reply = person.page.goto(person.url + path)
        assert reply is not None
        found = person.page.evaluate(
            """() => ({
                injected: document.querySelectorAll("xss, [onerror]").length,
                text: document.querySelector("main").innerText,
                form: [...document.querySelectorAll(".dialog")].map(form => Object.fromEntries(new FormData(form)))[0],
                links: [...document.querySelectorAll("a[href^='/ui']")].map(link => link.getAttribute("href"))})"""
        )
        assert found["injected"] == 0, path
        pages[path] = Visited(reply.status, found["text"], found["form"])
        waiting += found["links"]
        assert len(pages) < 300
    return pages


def refused(pages: dict[str, Visited]) -> dict[str, str]:
    return {path: page.text for path, page in pages.items() if page.status != 200}


def test_every_link_works_and_markup_shows_as_text(as_admin: dict[str, Visited]) -> None:
    assert refused(as_admin) == {}
    run = next(path for path in as_admin if re.search("/runs/[^/]+$", path))
    view = f"/ui{TABLE}".rsplit("/", 1)[0] + "/view"
    for path in (f"/ui/catalogs/{ESCAPED}", f"/ui{TABLE}", f"/ui{TABLE}/preview", f"{view}/properties", view, run):
        assert TEXT in as_admin[path].text, path
    assert "<xss>WRITE" in as_admin[f"/ui{TABLE}/history"].text
    assert as_admin[f"/ui{TABLE}/comment"].form["comment"] == TEXT


def test_a_reader_is_offered_only_what_works(browser: Browser, world: World) -> None:
    with visiting(browser, world.server.url, world.reader.token) as reader:
        pages = crawl(reader)
        reader.open("/ui")
        reader.looks("reader-home")
        reader.follow(f"{NAME}.{NAME}.{NAME}", "Access")
        reader.sees("Your grants", "SELECT")
        reader.looks("reader-access")
        reader.page.reload()
        reader.page.go_back()
        expect(reader.page.locator(".tabs [aria-current]")).to_have_text("Columns")

    assert refused(pages) == {}
    assert TEXT in pages[f"/ui{TABLE}/preview"].text
    assert "loud.yaml" not in pages["/ui"].text
    forms = {path.rsplit("/", 1)[1] for path, page in pages.items() if page.form}
    assert forms == {"new-token", "revoke"}, "Only its own tokens"
    denials = f"{SLUICE}/events?outcome=denied&principal={quote(world.reader.name, safe='')}"
    assert world.server.api.call("GET", denials)["events"] == []


def test_a_stranger_gets_no_page_and_a_reader_no_form_by_its_address(
    world: World, as_admin: dict[str, Visited]
) -> None:
    api = world.server.api
    stranger, reader = signed_in(world.server, new_user(api)), new_user(api, groups=(TEXT,))
    readers_session = signed_in(world.server, reader)
    open_to_all = {"/ui", "/ui/search", "/ui/catalogs", "/ui/dropped-tables", "/ui/external-locations"}
    open_to_all.add("/ui/metastore/access")  # Each caller sees its own grants.
    answers = {"name": "x", "key": "x", "grantee": "x", "to": "x", "member": "admin", "url": "/x"}
    answers |= {"columns": "a int", "location": "/x", "table": "a.b", "privileges": "MANAGE", "confirm": NAME}
    assert sum(1 for page in as_admin.values() if page.form) > 40

    for path, page in as_admin.items():
        address = world.server.url + path
        assert requests.get(address, timeout=30).status_code == 401, path
        reply = stranger.get(address)
        if urlparse(path).path in open_to_all:
            assert "xss&gt;" not in reply.text, path
        else:
            assert reply.status_code in (403, 404), path
        if page.form:
            assert readers_session.post(address, data=page.form | answers).status_code in (400, 403, 404), path

    done = f"{SLUICE}/events?outcome=succeeded&principal={reader.name}"
    assert api.call("GET", done)["events"] == []


def signed_in(server: Server, user: User) -> requests.Session:
    session = requests.Session()
    session.headers["Origin"] = server.url
    assert session.post(server.url + "/ui/sign-in", data={"token": user.token}).ok
    return session
