#!/usr/bin/env python3
"""Run a coding agent's real CLI against the mock model API, with no network.

    runner.py --home DIR --cwd DIR [--stdin TEXT] [--out requests.jsonl] -- BIN ARGUMENT...

The CLI runs in a loopback-only network namespace with an emptied environment.
Its stdout, stderr and exit status are passed on (124 on timeout). Linux only:
needs `unshare`, `ip`, and either root or unprivileged user namespaces.

--out gets one JSON line per request: {"path": ..., "body": ...}.
"""

from __future__ import annotations

import argparse
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

from mock_api import MockApi

SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"


def isolate(args: argparse.Namespace) -> None:
    """Re-execute in a new network namespace; return only when inside it."""
    if not args.isolated:
        user = [] if os.geteuid() == 0 else ["--map-root-user"]
        command = ["unshare", "--net", *user, sys.executable, __file__, "--isolated"]
        os.execvp(command[0], command + sys.argv[1:])
    links = subprocess.check_output(
        ["ip", "-json", "link", "show", "up"], env={"PATH": SYSTEM_PATH}
    )
    if any(link.get("ifname", "lo") != "lo" for link in json.loads(links)):
        sys.exit("runner: refusing to run, a network other than loopback is up")
    subprocess.run(["ip", "link", "set", "lo", "up"], env={"PATH": SYSTEM_PATH}, check=True)


def run(args: argparse.Namespace) -> int:
    api = MockApi(json.loads(args.script.read_text(encoding="utf-8")) if args.script else [])
    threading.Thread(target=api.serve_forever, daemon=True).start()
    home = args.home.resolve()
    (home / ".tmp").mkdir(parents=True, exist_ok=True)
    env = {
        "PATH": SYSTEM_PATH,
        "HOME": str(home),
        "TMPDIR": str(home / ".tmp"),
        **dict(pair.split("=", 1) for pair in args.env),
    }
    with subprocess.Popen(
        args.command, cwd=args.cwd, env=env, stdin=subprocess.PIPE, start_new_session=True
    ) as cli:
        try:
            cli.communicate(args.stdin.encode(), timeout=args.timeout)
            status = cli.returncode
        except subprocess.TimeoutExpired:
            status = 124
        finally:
            if cli.poll() is None:
                os.killpg(cli.pid, signal.SIGKILL)
    if args.out:
        args.out.write_text("".join(json.dumps(r) + "\n" for r in api.requests), encoding="utf-8")
    return status


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--home", type=Path, metavar="DIR", required=True, help="scratch HOME, made if missing")
    add("--cwd", type=Path, metavar="DIR", required=True, help="directory to start in")
    add("--stdin", metavar="TEXT", default="", help="the CLI's input")
    add("--script", type=Path, metavar="FILE", help="scripted model replies; see mock_api.py")
    add("--env", metavar="NAME=VALUE", action="append", default=[], help="extra variable")
    add("--timeout", type=float, metavar="SECONDS", default=120)
    add("--out", type=Path, metavar="FILE", help="where to write the recorded requests")
    add("--isolated", action="store_true", help=argparse.SUPPRESS)
    add("command", nargs="+", help="after --: the executable and its arguments")
    args = parser.parse_args()
    if args.home.resolve() == Path.home().resolve():
        parser.error("--home must be a scratch directory, not your own home")
    if not all("=" in pair for pair in args.env):
        parser.error("--env takes NAME=VALUE")
    isolate(args)
    return run(args)


if __name__ == "__main__":
    sys.exit(main())
