"""A model API on loopback, in three dialects: Anthropic's, OpenAI's and Gemini's.

A script is a JSON array of model replies, used in order by the main conversation:
    [{"tool": "Skill", "input": {"skill": "deploy"}}, {"text": "done"}]
An inner array is one reply with several blocks. Subagents, side requests and
turns past the end of the script are answered "ok".
"""

from __future__ import annotations

import json
import uuid
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]

# Each run has a network namespace to itself, so the port is always free.
PORT = 8080
URL = f"http://127.0.0.1:{PORT}"


class MockApi(ThreadingHTTPServer):
    """Records every request and plays the script to the main conversation."""

    def __init__(self, script: list[Json | list[Json]]) -> None:
        super().__init__(("127.0.0.1", PORT), Handler)
        self.script = iter(script)
        self.requests: list[Json] = []

    def next_reply(self, scripted: bool) -> list[Json]:
        step = next(self.script, None) if scripted else None
        steps = step if isinstance(step, list) else [step or {"text": "ok"}]
        return [content_block(s) for s in steps]


class Handler(BaseHTTPRequestHandler):
    server: MockApi

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "body": body})
        route = self.path.partition("?")[0]
        main = bool(body.get("tools")) and "x-claude-code-agent-id" not in self.headers
        if route == "/v1/messages/count_tokens":
            self.respond("application/json", json.dumps({"input_tokens": 1}))
        elif route == "/v1/messages":
            reply = message(body["model"], self.server.next_reply(main))
            if body.get("stream"):
                self.respond("text/event-stream", "".join(anthropic_stream(reply)))
            else:
                self.respond("application/json", json.dumps(reply))
        elif route == "/v1/responses":
            self.respond("text/event-stream", "".join(openai_stream(self.server.next_reply(main))))
        elif route.endswith(":streamGenerateContent"):
            self.respond("text/event-stream", gemini_stream(self.server.next_reply(main)))
        else:
            self.send_error(404)

    def respond(self, content_type: str, text: str) -> None:
        data = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep stderr for the CLI."""


def content_block(step: Json) -> Json:
    if "tool" not in step:
        return {"type": "text", "text": step["text"]}
    tool_id = f"toolu_{uuid.uuid4().hex}"
    return {"type": "tool_use", "id": tool_id, "name": step["tool"], "input": step.get("input", {})}


def message(model: str, content: list[Json]) -> Json:
    uses_tool = any(block["type"] == "tool_use" for block in content)
    return {
        "id": f"msg_{uuid.uuid4().hex}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": "tool_use" if uses_tool else "end_turn",
        "stop_sequence": None,
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }


def anthropic_stream(reply: Json) -> Iterator[str]:
    """The server-sent events that deliver `reply`."""
    yield event("message_start", message={**reply, "content": [], "stop_reason": None})
    for index, block in enumerate(reply["content"]):
        if block["type"] == "text":
            start, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            start = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield event("content_block_start", index=index, content_block=start)
        yield event("content_block_delta", index=index, delta=delta)
        yield event("content_block_stop", index=index)
    yield event("message_delta", delta={"stop_reason": reply["stop_reason"]}, usage=reply["usage"])
    yield event("message_stop")


def openai_stream(content: list[Json]) -> Iterator[str]:
    response = {"id": f"resp_{uuid.uuid4().hex}"}
    yield event("response.created", response=response)
    for block in content:
        item: Json
        if block["type"] == "text":
            text = {"type": "output_text", "text": block["text"]}
            item = {"type": "message", "role": "assistant", "content": [text]}
        else:
            item = {"type": "function_call", "call_id": block["id"], "name": block["name"]}
            item["arguments"] = json.dumps(block["input"])
        yield event("response.output_item.done", item=item)
    yield event("response.completed", response=response)


def gemini_stream(content: list[Json]) -> str:
    parts = [
        {"text": block["text"]}
        if block["type"] == "text"
        else {"functionCall": {"name": block["name"], "args": block["input"]}}
        for block in content
    ]
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
    return f"data: {json.dumps({'candidates': [candidate]})}\n\n"


def event(kind: str, **fields: Any) -> str:
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"
