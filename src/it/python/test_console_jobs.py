"""An administrator's jobs in the console, in Chromium against the packaged server."""

import datetime
import re
import secrets
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pytest
from deltalake import ColumnProperties, WriterProperties, write_deltalake
from playwright.sync_api import Browser, expect

from support.api import CLASSIC, DELTA, SLUICE, Api
from support.console import Person, visiting
from support.people import new_user
from support.server import Server
from support.tables import create_managed, field, new_catalog, register_external, struct, table_path
from support.waiting import eventually

ACTION = """\
on: [pre-commit, post-rename-table]
hooks:
  - id: greet
    type: lua
    properties:
      script: |
        print("Hello from " .. action.table)
        {}
"""


@pytest.fixture
def api(secured_server: Server) -> Api:
    return secured_server.api


@pytest.fixture
def admin(browser: Browser, secured_server: Server) -> Iterator[Person]:
    with visiting(browser, secured_server.url, secured_server.admin_token) as person:
        yield person


def covered(api: Api, folder: Path) -> Path:
    api.call("POST", f"{CLASSIC}/external-locations", {"name": "l" + secrets.token_hex(4), "url": folder.as_uri()})
    return folder


def test_catalogs_schemas_and_tables_from_create_to_restore(admin: Person, api: Api) -> None:
    admin.follow("New catalog")
    admin.fill({"Name": "my shop", "Comment": "What we sell"})
    admin.press("Create catalog")
    admin.sees_error_beside("Name", "must not contain a dot", kept="my shop")
    admin.looks("form-error")
    admin.submit("Create catalog", {"Name": "shop"}, "Created the catalog shop")
    admin.sees("What we sell", "Start with New schema")

    admin.follow("New schema")
    admin.submit("Create schema", {"Name": "sale"}, "Created")
    admin.follow("Edit")
    admin.submit("Save", {"Name": "sales", "Comment": "Orders and returns"}, "Saved")
    admin.follow("Set a property")
    admin.submit("Save", {"Key": "team", "Value": "retail"}, "Saved")
    schema = api.call("GET", f"{CLASSIC}/schemas/shop.sales")
    assert (schema["comment"], schema["properties"]) == ("Orders and returns", {"team": "retail"})

    admin.follow("New table")
    columns = "id bigint not null comment 'The order''s key',\n"
    columns += "total money\nbuyer struct<name:string,tags:array<string>>\nday date"
    admin.fill({"Name": "order", "Columns": columns, "Partition columns": "day"})
    admin.press("Create table")
    admin.sees_error_beside("Columns", "Line 2", kept=columns)
    admin.submit("Create table", {"Columns": columns.replace("money", "decimal(10,2)")}, "Created shop.sales.order")
    admin.sees("buyer.tags", "array<string>", "partition", "not null", "The order's key")
    admin.follow("Comment")
    admin.submit("Save", {"Comment": "One row for each order"}, "Saved")
    admin.follow("Rename")
    admin.submit("Rename table", {"Name": "orders"}, "Renamed")
    admin.looks("table")
    table = api.call("GET", f"{CLASSIC}/tables/shop.sales.orders")
    assert table["comment"] == "One row for each order"

    admin.page.reload()
    expect(admin.page.get_by_role("status")).to_have_count(0)
    admin.follow("History")
    expect(admin.row("SET TBLPROPERTIES")).to_contain_text("admin")
    expect(admin.row("CREATE TABLE")).to_contain_text("Added buyer")
    admin.follow("Properties")
    admin.sees("catalogManaged")
    admin.page.go_back()
    expect(admin.page).to_have_url(admin.url + "/ui/catalogs/shop/schemas/sales/tables/orders/history")
    admin.sees("SET TBLPROPERTIES")

    admin.follow("Drop")
    admin.sees("can restore it for 7 days")
    admin.looks("drop")
    admin.submit("Drop table", {}, "Dropped shop.sales.orders")
    api.call("PATCH", f"{CLASSIC}/schemas/shop.sales", {"new_name": "archive"})
    api.call("POST", f"{CLASSIC}/schemas", {"catalog_name": "shop", "name": "sales"})
    admin.go_to("Dropped tables")
    admin.row("shop.sales.orders").get_by_role("link", name="Restore").click()
    expect(admin.main.get_by_label("Schema")).to_have_value("archive")
    admin.submit("Restore table", {"Schema": "sales"}, "Restored shop.sales.orders")
    assert api.call("GET", f"{CLASSIC}/tables/shop.sales.orders")["table_id"] == table["table_id"]

    admin.follow("sales")
    admin.looks("schema")
    admin.follow("shop", "Drop")
    admin.fill({"Type its name to confirm": "shop"})
    admin.press("Drop catalog")
    admin.sees("It is not empty")
    admin.submit("Drop catalog", {"Also drop everything in it": True}, "Dropped shop")
    assert api.send("GET", f"{CLASSIC}/catalogs/shop").status_code == 404


def test_a_form_spares_a_table_that_has_taken_the_name_meanwhile(admin: Person, api: Api) -> None:
    name = new_catalog(api) + ".sales.orders"
    create_managed(api, name, struct(field("id", "long")))
    admin.open("/ui" + table_path(name) + "/drop")
    api.call("DELETE", f"{CLASSIC}/tables/{name}")
    create_managed(api, name, struct(field("id", "long")))

    admin.press("Drop table")

    admin.sees("opened for another object")
    assert api.send("GET", f"{CLASSIC}/tables/{name}").ok


def test_a_table_is_registered_adopted_maintained_exported_and_released(
    admin: Person, api: Api, tmp_path: Path
) -> None:
    catalog = new_catalog(api)
    for number in range(12):
        row = {
            "id": number,
            "fare": Decimal("12.50"),
            "day": datetime.date(2026, 1, 2),
            "stops": [{"city": "Delft", "minutes": None}, {"city": "Leiden", "minutes": 4}],
        }
        write_deltalake(tmp_path / "trips", pa.Table.from_pylist([row]), mode="append", partition_by=["day"])
    admin.go_to("External locations")
    admin.follow("New external location")
    admin.submit("Create location", {"Name": "lake", "URL": str(tmp_path)}, "Created")
    admin.open(f"/ui/catalogs/{catalog}/schemas/sales")
    admin.follow("Register a table")
    admin.submit("Register table", {"Name": "trips", "Location": str(tmp_path / "trips")}, "Registered")

    admin.follow("Adopt")
    admin.sees("catalogManaged", "shut out")
    admin.submit("Adopt table", {}, "Adopted")
    admin.follow("Preview")
    admin.sees("All rows of version 12")
    expect(admin.main.locator("tbody tr")).to_have_count(12)
    cells = ["11", "12.50", "2026-01-02", "[{city: Delft, minutes: null}, {city: Leiden, minutes: 4}]"]
    expect(admin.row("11").locator("td")).to_have_text(cells)
    admin.looks("preview")

    admin.follow("Maintenance", "Compact")
    admin.submit("Start", {}, "queued")
    admin.sees("Succeeded", "12 files")
    admin.follow("Vacuum")
    admin.fill({"Retention in days": "0"})
    admin.press("Start")
    admin.sees_error_beside("Retention in days", "shorter than", kept="0")
    admin.submit("Start", {"Retention in days": ""}, "queued")
    expect(admin.row("Vacuum")).to_contain_text(re.compile("dry run.*Succeeded", re.DOTALL), timeout=30_000)
    admin.looks("maintenance")
    admin.follow("Health")
    files = admin.main.locator("figure").filter(has_text="Files").locator("title").all_text_contents()
    assert files == [f"Version {version}: {count}" for version, count in enumerate([*range(1, 13), 12, 1])]
    admin.looks("health")

    admin.follow("Exports", "New export")
    admin.submit("Create export", {"Name": "plain"}, "Created")
    admin.sees("Current")
    admin.looks("exports")
    admin.follow("Delete")
    admin.submit("Delete export", {}, "export")
    admin.sees("No exports")

    admin.follow("Release")
    admin.submit("Release table", {"Every job that wrote to it by path has ended": True}, "Released")
    assert api.call("GET", f"{CLASSIC}/tables/{catalog}.sales.trips")["table_type"] == "EXTERNAL"
    admin.go_to("External locations")
    admin.follow("lake", "Drop")
    admin.press("Drop location")
    expect(admin.page.get_by_role("alert")).to_contain_text("lake")
    assert api.send("GET", f"{CLASSIC}/external-locations/lake").ok


def test_a_preview_is_bounded(admin: Person, api: Api, tmp_path: Path) -> None:
    """The one row group holds 64 MB, twice what a preview may read."""
    name = new_catalog(api) + ".sales.wide"
    columns = {"text": [secrets.token_hex(500) for _ in range(64_000)]} | {f"c{n}": range(64_000) for n in range(34)}
    plain = WriterProperties(
        compression="UNCOMPRESSED", default_column_properties=ColumnProperties(dictionary_enabled=False)
    )
    write_deltalake(covered(api, tmp_path) / "wide", pa.table(columns), writer_properties=plain)
    register_external(api, name, tmp_path / "wide")

    admin.open("/ui" + table_path(name) + "/preview")

    admin.sees("Some rows", "Columns left out: 5")
    expect(admin.main.locator("tbody tr")).to_have_count(50)
    expect(admin.main.locator("td").first).to_have_text(columns["text"][0][:200] + "…")


def test_a_preview_reads_an_empty_partition_value_as_null_and_names_a_damaged_file(
    admin: Person, api: Api, tmp_path: Path
) -> None:
    name, folder = new_catalog(api) + ".sales.odd", covered(api, tmp_path) / "odd"
    write_deltalake(folder, pa.table({"id": [1], "part": [7]}), partition_by=["part"])
    commit = folder / "_delta_log" / f"{0:020}.json"
    commit.write_text(commit.read_text().replace('{"part":"7"}', '{"part":""}'))
    register_external(api, name, folder)

    admin.open("/ui" + table_path(name) + "/preview")
    expect(admin.main.locator("td")).to_have_text(["1", "null"])

    data = next(folder.glob("part=7/*.parquet"))
    data.write_bytes(bytes(data.stat().st_size))
    admin.page.reload()
    admin.sees("cannot read the data file", data.name)


def test_hooks_are_edited_tried_and_followed_to_a_dead_task(admin: Person, api: Api) -> None:
    catalog = new_catalog(api)
    create_managed(api, f"{catalog}.sales.orders", struct(field("id", "long")))
    admin.open(f"/ui/catalogs/{catalog}/hooks")
    admin.follow("New script")
    admin.fill({"Name": "lib/util.lua", "Lua": "\nlocal a = 1\nlocal = 2"})
    admin.press("Save")
    admin.sees_error_beside("Lua", "not valid Lua", kept="\nlocal a = 1\nlocal = 2")
    expect(admin.main.locator(".editor mark")).to_have_text("3")
    admin.submit("Save", {"Lua": "return 1"}, "Saved lib/util.lua")
    admin.follow("lib/util.lua")
    api.call("DELETE", f"{SLUICE}/catalogs/{catalog}/scripts/lib/util.lua")
    admin.fill({"Lua": "return 2"})
    admin.press("Save")
    admin.sees("changed or deleted")
    expect(admin.main.get_by_label("Lua")).to_have_value("return 2")
    admin.follow("Hooks", "New script")
    admin.submit("Save", {"Name": "lib/util.lua", "Lua": "return 2"}, "Saved")
    admin.follow("Delete")
    admin.submit("Delete script", {}, "Deleted")

    admin.follow("New action")
    admin.submit("Save", {"Name": "greet.yaml"}, "Saved")
    admin.follow("greet.yaml")
    admin.fill({"YAML": ACTION.format("if then")})
    admin.press("Save")
    expect(admin.main.locator(".faulty-line")).to_have_text(re.compile(r"8\s+if then"))
    admin.looks("hook-error")
    admin.submit("Save", {"YAML": ACTION.format('require("hook").fail("Not today")')}, "Saved")
    admin.follow("Dry run")
    admin.fill({"Table": "sales.orders"})
    admin.press("Run")
    admin.sees("Hello from orders", "Not today")

    api.call("POST", DELTA + table_path(f"{catalog}.sales.orders") + "/rename", {"new-name": "bills"})
    dead = eventually(lambda: api.call("GET", f"{SLUICE}/tasks?state=DEAD")["tasks"], "the hook to give up")
    admin.open("/ui")
    admin.sees("Dead tasks", "The latest run of the action 'greet.yaml' failed", f"{catalog}.sales.bills")
    admin.looks("home")
    admin.follow(catalog)
    admin.looks("hooks")
    admin.row("post-rename-table").get_by_role("link").click()
    admin.sees("Hello from bills", "Not today")
    admin.looks("hook-run")
    admin.follow("Hooks", "greet.yaml")
    admin.submit("Save", {"YAML": ACTION.format("")}, "Saved")
    admin.row("post-rename-table").get_by_role("link").click()
    admin.follow("Run again")
    admin.submit("Run again", {}, "queued")
    admin.sees("Completed")

    admin.go_to("Tasks")
    admin.looks("tasks")
    admin.open(f"/ui/tasks/{dead[0]['id']}/retry")
    admin.submit("Retry", {}, "queued")
    again = eventually(lambda: api.call("GET", f"{SLUICE}/tasks?state=DEAD")["tasks"], "the hook to give up again")
    admin.open("/ui/tasks?state=DEAD")
    admin.follow("Delete")
    admin.submit("Delete task", {}, "Deleted")
    assert again[0]["id"] != dead[0]["id"]
    assert api.call("GET", f"{SLUICE}/tasks?state=DEAD")["tasks"] == []


def test_principals_groups_tokens_grants_and_events(admin: Person, api: Api) -> None:
    catalog, successor = new_catalog(api), new_user(api)
    table = table_path(f"{catalog}.sales.orders")
    create_managed(api, f"{catalog}.sales.orders", struct(field("id", "long")))
    admin.go_to("Principals")
    admin.follow("New principal")
    admin.submit("Create principal", {"Name": "etl/nightly", "Groups": "loaders"}, "Created")
    admin.follow("New token")
    admin.submit("Create token", {"What it is for": "Airflow"}, "Copy the token now")
    etl = Api(admin.url, admin.page.get_by_role("status").locator("pre").inner_text())
    admin.looks("token")
    admin.page.reload()
    expect(admin.main).not_to_contain_text(str(etl.token))

    admin.open(f"/ui/catalogs/{catalog}/access")
    admin.follow("Grant")
    privileges: dict[str, str | bool] = {"USE CATALOG": True, "USE SCHEMA": True, "SELECT": True}
    admin.submit("Grant", {"Principal or group": "lodaers"} | privileges, "No principal is named 'lodaers'")
    admin.row("lodaers").get_by_role("link", name="Revoke").click()
    admin.submit("Revoke", {}, "Revoked")
    admin.follow("Grant")
    admin.submit("Grant", {"Principal or group": "loaders"} | privileges, "Granted")
    assert etl.send("GET", DELTA + table).ok
    admin.open(f"/ui{table}/access")
    expect(admin.row("etl/nightly")).to_contain_text(re.compile(rf"SELECT on {catalog}\s+through loaders"))
    admin.looks("access")
    admin.follow("Change owner")
    admin.fill({"New owner": "etl/nigthly"})
    admin.press("Change owner")
    admin.sees_error_beside("New owner", "No principal is named", kept="etl/nigthly")
    admin.submit("Change owner", {"New owner": "etl/nightly"}, "now owns")

    admin.go_to("Groups")
    admin.follow("loaders", "Add a member")
    admin.submit("Add member", {"Principal": successor.name}, "Added")
    admin.row(successor.name).get_by_role("link", name="Remove").click()
    admin.submit("Remove member", {}, "Removed")
    admin.follow("loaders", "etl/nightly", "Holdings")
    expect(admin.row("sales.orders")).to_contain_text("owner")
    admin.follow("Transfer all")
    admin.submit("Transfer", {"Successor": successor.name}, "Moved 1 object and 0 grants")
    admin.follow("etl/nightly", "Disable")
    admin.submit("Disable", {}, "Disabled")
    assert etl.send("GET", f"{SLUICE}/me").status_code == 401
    admin.follow("Enable")
    admin.submit("Enable", {}, "Enabled")
    admin.follow("Edit")
    api.call("PATCH", f"{SLUICE}/principals/etl%2Fnightly", {"groups": []})
    admin.press("Save")
    admin.sees("Someone has changed")
    assert etl.call("GET", f"{SLUICE}/me")["groups"] == []
    admin.follow("Edit")
    admin.submit("Save", {"Groups": "auditors"}, "Saved")
    assert etl.call("GET", f"{SLUICE}/me")["groups"] == ["auditors"]
    admin.follow("Revoke")
    admin.submit("Revoke token", {}, "Revoked")
    assert etl.send("GET", f"{SLUICE}/me").status_code == 401

    admin.go_to("Events")
    admin.looks("events")
    admin.main.get_by_label("What").select_option("Revoke")
    admin.fill({"Object": catalog})
    admin.press("Filter")
    expect(admin.main.locator("tbody tr").filter(has_not_text="lodaers")).to_have_count(0)
    admin.sees("lodaers")


def test_search_by_keyboard_and_pages_of_a_long_listing(admin: Person, api: Api) -> None:
    catalog = new_catalog(api)
    create_managed(api, f"{catalog}.sales.wide", struct(*(field(f"gauge{n:03}", "long") for n in range(600))))

    admin.page.keyboard.press("/")
    admin.page.keyboard.type("gauge59")
    admin.page.keyboard.press("Enter")
    expect(admin.main.locator(".items li")).to_have_count(10)
    admin.looks("search")
    admin.follow(f"{catalog}.sales.wide › gauge599")  # noqa: RUF001
    expect(admin.main.locator("tbody th")).to_have_text(["gauge599"])
    admin.follow("Show all", "Next page")

    expect(admin.main.locator("tbody th")).to_have_text([f"gauge{n}" for n in range(500, 600)])


def test_dark_and_on_a_phone(browser: Browser, secured_server: Server) -> None:
    sample = "/ui/catalogs/unity/schemas/default/tables/sample"
    phone = {"viewport": {"width": 375, "height": 720}, "is_mobile": True}
    for look, options in {"dark": {"color_scheme": "dark"}, "phone": phone}.items():
        with visiting(browser, secured_server.url, secured_server.admin_token, **options) as admin:
            for path in ("/ui", sample, f"{sample}/health", f"{sample}/connect", f"{sample}/maintenance/vacuum"):
                admin.open(path)
                admin.looks(f"{look}-{path.rsplit('/', 1)[1]}")


def test_without_authentication_there_is_no_sign_in(browser: Browser, server: Server) -> None:
    with visiting(browser, server.url) as visitor:
        visitor.open("/")
        visitor.follow("New catalog")
        visitor.submit("Create catalog", {"Name": "c" + secrets.token_hex(4)}, "Created")
        expect(visitor.page.get_by_role("button", name="Sign out")).to_have_count(0)
