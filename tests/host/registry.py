#!/usr/bin/env python3
"""Run a command beside an npm registry on loopback, which serves the packages in one folder.

    registry.py FOLDER COMMAND...

`runner.py` starts this in a network namespace, so npm can reach no other registry.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mock_api import Json

PORT = 8081
URL = f"http://127.0.0.1:{PORT}"


def manifest(tarball: Path) -> Json:
    with tarfile.open(tarball) as archive:
        file = archive.extractfile("package/package.json")
        assert file is not None
        return dict(json.load(file))


def documents(folder: Path) -> dict[str, bytes]:
    """Each address with its answer: a package's list of versions, or a tarball."""
    answers: dict[str, bytes] = {}
    packages: dict[str, Json] = {}
    for tarball in sorted(folder.glob("*.tgz")):
        version, contents = manifest(tarball), tarball.read_bytes()
        address = f"/{version['name']}/-/{tarball.name}"
        answers[address] = contents
        digest = base64.b64encode(hashlib.sha512(contents).digest()).decode()
        version["dist"] = {"tarball": URL + address, "integrity": f"sha512-{digest}"}
        package = packages.setdefault(version["name"], {"name": version["name"], "versions": {}})
        package["versions"][version["version"]] = version
        package["dist-tags"] = {"latest": version["version"]}
    return answers | {f"/{name}": json.dumps(it).encode() for name, it in packages.items()}


def main() -> int:
    answers = documents(Path(sys.argv[1]))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            answer = answers.get(unquote(self.path))
            if answer is None:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

        def log_message(self, format: str, *args: Any) -> None:
            """Keep stderr for the command."""

    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    npm = {"registry": URL, "audit": "false", "fund": "false", "update_notifier": "false"}
    env = os.environ | {f"npm_config_{name}": value for name, value in npm.items()}
    return subprocess.run(sys.argv[2:], env=env, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
