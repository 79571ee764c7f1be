"""Hold one Claude Code conversation of several turns. The runner starts this in the host's place.

    dialogue.py CLAUDE < steps.json

A step is a prompt, or a list: a command to run while the host waits for the next prompt.
"""

import json
import subprocess
import sys

STREAMING = ["--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json"]


def main() -> int:
    steps: list[str | list[str]] = json.load(sys.stdin)
    command = [sys.argv[1], *STREAMING]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        assert host.stdin
        assert host.stdout
        for step in steps:
            if isinstance(step, list):
                subprocess.run(step, stdin=subprocess.DEVNULL, check=True)
                continue
            prompt = {"type": "user", "message": {"role": "user", "content": step}}
            host.stdin.write(json.dumps(prompt).encode() + b"\n")
            host.stdin.flush()
            next(line for line in host.stdout if json.loads(line)["type"] == "result")
        host.communicate()
    return host.returncode


if __name__ == "__main__":
    sys.exit(main())
