"""Signing in to the console by token and through an issuer, on two replicas."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace

import pytest
import requests
from playwright.sync_api import Browser, expect

from support.api import CLASSIC, SLUICE
from support.console import Person, visiting
from support.issuer import CLIENT_ID, CLIENT_SECRET, Issuer, running_issuer
from support.people import let_read, new_user
from support.server import Server, running_server
from support.waiting import eventually

SAMPLE = "/ui/catalogs/unity/schemas/default/tables/sample?column=river"


@dataclass(frozen=True)
class Cluster:
    issuer: Issuer
    first: Server
    second: Server


@pytest.fixture(scope="module")
def cluster() -> Iterator[Cluster]:
    with running_issuer() as issuer:
        settings = {
            "SLUICE_AUTH_ENABLED": "true",
            "SLUICE_AUTH_ADMIN_TOKEN": secrets.token_hex(24),
            "SLUICE_AUTH_ISSUERS_CORP_URL": issuer.url,
            "SLUICE_AUTH_ISSUERS_CORP_AUDIENCE": "sluice",
            "SLUICE_CONSOLE_SIGN_IN_ISSUER": "corp",
            "SLUICE_CONSOLE_SIGN_IN_CLIENT_ID": CLIENT_ID,
            "SLUICE_CONSOLE_SIGN_IN_CLIENT_SECRET": CLIENT_SECRET,
        }
        with running_server(settings) as first, running_server(settings | first.settings_of_replica()) as second:
            let_read(first.api, "unity", "corp:readers")
            yield Cluster(issuer, first, second)


def through_issuer(person: Person) -> None:
    person.open(SAMPLE)
    person.follow("Continue with single sign-on")
    person.page.get_by_role("link", name="Allow").click()


def assert_cookies_are_guarded(person: Person) -> None:
    cookies = person.page.context.cookies()
    assert {(cookie["httpOnly"], cookie["sameSite"], cookie["path"]) for cookie in cookies} == {(True, "Lax", "/ui")}


def test_a_token_works_on_both_replicas_until_it_is_revoked(browser: Browser, cluster: Cluster) -> None:
    user = new_user(cluster.first.api)
    let_read(cluster.first.api, "unity", user.name)
    with visiting(browser, cluster.first.url) as person:
        person.open(SAMPLE)
        person.sign_in("sluice_" + "0" * 64)
        person.sees_error_beside("Token", "unknown, expired or revoked", kept="")
        person.looks("sign-in")
        person.sign_in(user.token)
        expect(person.page).to_have_url(person.url + SAMPLE)
        assert_cookies_are_guarded(person)
        assert user.token not in str(person.page.context.cookies())

        # Cookies do not go by the port, so the browser takes the two for one site.
        replace(person, url=cluster.second.url).open(SAMPLE)
        person.sees("river")
        cluster.first.api.call("DELETE", f"{SLUICE}/principals/{user.name}/tokens/{user.token_id}")
        person.page.reload()
        person.sees("Sign in", "revoked")


def test_after_signing_out_the_back_button_shows_nothing(browser: Browser, cluster: Cluster) -> None:
    with visiting(browser, cluster.first.url, cluster.first.admin_token) as admin:
        admin.open(SAMPLE)
        admin.press("Sign out")
        admin.page.go_back()
        expect(admin.page.get_by_role("heading")).to_have_text("Sign in")


def test_a_sign_in_through_the_issuer_is_renewed_until_the_issuer_refuses(browser: Browser, cluster: Cluster) -> None:
    issuer = cluster.issuer
    issuer.lifetime, issuer.claims = 3, {}
    with visiting(browser, cluster.first.url) as person:
        through_issuer(person)
        expect(person.page).to_have_url(person.url + SAMPLE)
        person.sees("river")
        expect(person.page.locator(".viewer")).to_contain_text("single")
        assert_cookies_are_guarded(person)

        def text_on_second() -> str:
            replace(person, url=cluster.second.url).open(SAMPLE)
            return person.main.inner_text()

        renewals = issuer.renewals
        eventually(lambda: "river" in text_on_second() and issuer.renewals > renewals, "a renewal")
        issuer.refresh_tokens.clear()
        eventually(lambda: "Your sign-in has ended" in text_on_second(), "the sign-in to end")

        issuer.lifetime = 600
        through_issuer(person)
        person.press("Sign out")
        assert "Sign in" in text_on_second()


@pytest.mark.parametrize("claims", [{"aud": "another"}, {"nonce": "replayed"}, {"iss": "http://localhost:1"}])
def test_an_id_token_that_is_not_for_this_sign_in_is_refused(
    browser: Browser, cluster: Cluster, claims: dict[str, str]
) -> None:
    cluster.issuer.lifetime, cluster.issuer.claims = 600, claims
    with visiting(browser, cluster.first.url) as person:
        through_issuer(person)
        person.sees("did not confirm")
        person.open(SAMPLE)
        expect(person.page.get_by_role("heading")).to_have_text("Sign in")


def test_other_sites_can_neither_send_forms_nor_be_redirected_to(cluster: Cluster) -> None:
    server, session = cluster.first, requests.Session()
    own = {"Origin": server.url}
    for elsewhere in ("https://example.com/ui", "//example.com", "/ui.example.com", "/ui\r\nX: y"):
        form = {"token": server.admin_token, "next": elsewhere}
        reply = session.post(server.url + "/ui/sign-in", data=form, headers=own, allow_redirects=False)
        assert reply.headers["Location"] == "/ui"
    catalog = {"object-id": "00000000-0000-0000-0000-000000000000", "name": "forged"}

    for headers in ({}, {"Origin": "null"}, {"Origin": cluster.second.url}, own | {"Sec-Fetch-Site": "same-site"}):
        assert session.post(server.url + "/ui/new-catalog", data=catalog, headers=headers).status_code == 403

    assert server.api.send("GET", f"{CLASSIC}/catalogs/forged").status_code == 404
    cookie = {"Cookie": "sluice_session=" + session.cookies["sluice_session"]}
    assert requests.get(f"{server.url}{SLUICE}/me", headers=cookie, timeout=30).status_code == 401
    page = session.post(server.url + "/ui/new-catalog", data=catalog, headers=own)
    assert "Created the catalog forged" in page.text
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
