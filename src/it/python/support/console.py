"""A person at the console, in headless Chromium."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Locator, Page, expect

from support.server import TARGET

SCREENSHOTS = TARGET / "console"
AXE = Axe()


@dataclass(frozen=True)
class Person:
    page: Page
    url: str

    @property
    def main(self) -> Locator:
        return self.page.locator("main")

    def open(self, path: str) -> None:
        self.page.goto(self.url + path)

    def sign_in(self, token: str) -> None:
        self.fill({"Token": token})
        self.press("Sign in")

    def follow(self, *links: str) -> None:
        for link in links:
            self.main.get_by_role("link", name=link, exact=True).first.click()

    def go_to(self, section: str) -> None:
        self.page.locator("#menu").get_by_role("link", name=section, exact=True).click()

    def fill(self, values: dict[str, str | bool]) -> None:
        for label, value in values.items():
            field = self.main.get_by_label(label, exact=True)
            if isinstance(value, bool):
                field.set_checked(value)
            else:
                field.fill(value)

    def press(self, button: str) -> None:
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button, exact=True).click()

    def submit(self, button: str, values: dict[str, str | bool], outcome: str) -> None:
        self.fill(values)
        self.press(button)
        expect(self.page.get_by_role("status")).to_contain_text(outcome)

    def row(self, text: str) -> Locator:
        return self.main.locator("tbody tr, .items li").filter(has_text=text).first

    def sees(self, *texts: str) -> None:
        for text in texts:
            expect(self.main).to_contain_text(text, timeout=30_000)

    def sees_error_beside(self, label: str, message: str, kept: str) -> None:
        field = self.main.get_by_label(label, exact=True)
        expect(field).to_have_attribute("aria-invalid", "true")
        expect(field).to_have_value(kept)
        expect(self.page.locator("#" + str(field.get_attribute("aria-describedby")))).to_contain_text(message)

    def looks(self, name: str) -> None:
        """Checks the page with axe and for overflow, and leaves a screenshot in target/console."""
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png", full_page=True, caret="initial")
        violations = AXE.run(self.page).response["violations"]
        serious = [fault for fault in violations if fault["impact"] in ("serious", "critical")]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == [], name
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} is too wide"


@contextmanager
def visiting(browser: Browser, url: str, token: str | None = None, **options: Any) -> Iterator[Person]:
    """Fails afterwards if a script threw or ran by injection, the policy blocked something, or a reply was a 5xx."""
    context = browser.new_context(**{"viewport": {"width": 1360, "height": 850}, "locale": "en-GB"} | options)
    context.set_default_timeout(15_000)
    page = context.new_page()
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("dialog", lambda dialog: faults.append(f"A script opened a dialog: {dialog.message}"))
    page.on("console", lambda line: faults.append(line.text) if "Content Security Policy" in line.text else None)
    page.on("response", lambda reply: faults.append(f"{reply.status} {reply.url}") if reply.status >= 500 else None)
    person = Person(page, url)
    try:
        if token:
            person.open("/")
            person.sign_in(token)
        yield person
    finally:
        context.close()
    assert faults == []
