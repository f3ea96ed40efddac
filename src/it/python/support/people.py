"""Principals for tests, made through the API."""

import secrets
from dataclasses import dataclass
from urllib.parse import quote

from support.api import CLASSIC, SLUICE, Api


@dataclass(frozen=True)
class User:
    name: str
    token: str
    token_id: str


def new_user(admin: Api, prefix: str = "user", groups: tuple[str, ...] = ()) -> User:
    name = prefix + secrets.token_hex(3)
    admin.call("POST", f"{SLUICE}/principals", {"name": name, "groups": groups})
    token = admin.call("POST", f"{SLUICE}/principals/{quote(name, safe='')}/tokens", {"comment": prefix})
    return User(name, token["token"], token["id"])


def let_read(admin: Api, catalog: str, grantee: str) -> None:
    change = {"principal": grantee, "add": ["USE CATALOG", "USE SCHEMA", "SELECT"]}
    admin.call("PATCH", f"{CLASSIC}/permissions/catalog/{quote(catalog, safe='')}", {"changes": [change]})
