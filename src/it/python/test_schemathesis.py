"""Generated requests, valid and not, for every operation of the served OpenAPI document."""

import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

import pytest

from support.server import SUITE, running_server

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.full
def test_no_reply_is_a_5xx_or_departs_from_the_document(tmp_path: Path) -> None:
    token = secrets.token_hex(24)
    # A server of its own, since the requests delete things. It has no stores and its hooks may call no host.
    with running_server({"SLUICE_AUTH_ENABLED": "true", "SLUICE_AUTH_ADMIN_TOKEN": token}) as server:
        options = {
            "--header": f"Authorization: Bearer {token}",
            "--checks": CHECKS,
            "--phases": os.environ.get("FUZZ_PHASES", "examples,coverage,fuzzing"),
            "--seed": "1",
            "--max-examples": os.environ.get("FUZZ_EXAMPLES", "20"),
            "--max-redirects": "0",
            "--generation-database": "none",
            "--generation-with-security-parameters": "false",
            "--suppress-health-check": "all",
            "--warnings": "off",
        }
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/q/openapi", "--no-shrink"]
        hooks = {"PYTHONPATH": str(SUITE), "SCHEMATHESIS_HOOKS": "support.fuzzing"}
        target = {"FUZZ_URL": server.url, "FUZZ_TOKEN": token, "FUZZ_SANDBOX": (tmp_path / "storage").as_uri()}
        run = subprocess.run(
            command + [f"{name}={value}" for name, value in options.items()],
            env=os.environ | hooks | target,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=900,
            check=False,
        )

    print(run.stdout, run.stderr)
    assert run.returncode == 0
    assert re.search(r"Selected: (\d+)/\1\s+Tested: \1\b", run.stdout), "An operation was left out"
