"""Plain HTTP calls to a server."""

from dataclasses import dataclass
from typing import Any

import requests

CLASSIC = "/api/2.1/unity-catalog"
DELTA = CLASSIC + "/delta/v1"
SLUICE = "/api/sluice/v1"


@dataclass(frozen=True)
class Api:
    url: str
    token: str | None = None

    def send(self, method: str, path: str, body: Any = None) -> requests.Response:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return requests.request(method, self.url + path, json=body, headers=headers, timeout=60)

    def call(self, method: str, path: str, body: Any = None) -> Any:
        """The JSON reply to a request that must succeed."""
        reply = self.send(method, path, body)
        assert reply.ok, f"{method} {path} answered {reply.status_code}: {reply.text}"
        return reply.json() if reply.content else None
