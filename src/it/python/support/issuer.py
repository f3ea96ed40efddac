"""An OpenID Connect issuer on loopback, with one user. It stands in for Keycloak and its like."""

import base64
import hashlib
import json
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlparse

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa

CLIENT_ID = "console"
CLIENT_SECRET = secrets.token_hex(24)


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


class Issuer(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        # Another host name than the server's makes it another site to the browser.
        self.url = f"http://localhost:{self.server_port}"
        self.key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
        self.requests: dict[str, dict[str, str]] = {}
        self.refresh_tokens: set[str] = set()
        self.renewals = 0
        self.lifetime = 600
        self.claims: dict[str, Any] = {}

    def redeem(self, form: dict[str, str]) -> dict[str, Any] | None:
        if form["grant_type"] == "refresh_token":
            self.renewals += 1
            return self._tokens({}) if form["refresh_token"] in self.refresh_tokens else None
        asked = self.requests.pop(form["code"])
        proof = _encoded(hashlib.sha256(form["code_verifier"].encode()).digest())
        is_same_client = proof == asked["code_challenge"] and form["redirect_uri"] == asked["redirect_uri"]
        return self._tokens({"nonce": asked["nonce"]}) if is_same_client else None

    def _tokens(self, more: dict[str, str]) -> dict[str, Any]:
        now = int(time.time())
        claims = {"iss": self.url, "aud": CLIENT_ID, "sub": "single", "groups": ["readers"], "iat": now}
        parts = ({"alg": "RS256", "kid": "1"}, claims | {"exp": now + self.lifetime} | more | self.claims)
        signed = ".".join(_encoded(json.dumps(part).encode()) for part in parts)
        signature = self.key.sign(signed.encode(), padding.PKCS1v15(), hashes.SHA256())
        refresh = secrets.token_hex(16)
        self.refresh_tokens.add(refresh)
        return {"id_token": f"{signed}.{_encoded(signature)}", "access_token": "opaque", "refresh_token": refresh}


class _Handler(BaseHTTPRequestHandler):
    server: Issuer

    def do_GET(self) -> None:
        issuer, target = self.server, urlparse(self.path)
        if target.path == "/authorize":
            asked, code = dict(parse_qsl(target.query)), secrets.token_hex(16)
            issuer.requests[code] = asked
            back = asked["redirect_uri"] + "?" + urlencode({"code": code, "state": asked["state"]})
            self._reply(200, f'<a href="{back}">Allow</a>', "text/html")
        elif target.path == "/keys":
            modulus = _encoded(issuer.key.public_key().public_numbers().n.to_bytes(256))
            self._reply(200, json.dumps({"keys": [{"kty": "RSA", "kid": "1", "e": "AQAB", "n": modulus}]}))
        else:
            paths = {"issuer": "", "jwks_uri": "/keys", "authorization_endpoint": "/authorize"}
            paths["token_endpoint"] = "/token"
            self._reply(200, json.dumps({name: issuer.url + path for name, path in paths.items()}))

    def do_POST(self) -> None:
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        expected = "Basic " + base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        tokens = self.server.redeem(form) if self.headers["Authorization"] == expected else None
        self._reply(200 if tokens else 400, json.dumps(tokens or {"error": "invalid_grant"}))

    def _reply(self, status: int, body: str, kind: str = "application/json") -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body.encode())


@contextmanager
def running_issuer() -> Iterator[Issuer]:
    with Issuer() as issuer:
        threading.Thread(target=issuer.serve_forever, daemon=True).start()
        try:
            yield issuer
        finally:
            issuer.shutdown()
