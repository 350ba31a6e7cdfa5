"""An editor, as far as `tabard lsp` can tell: it keeps its own texts, and counts their positions in UTF-16."""
import json
import queue
import re
import subprocess
import threading
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

PATIENCE = 120
LINE_BREAK = re.compile("\r\n|\r|\n")


def place(text: str, offset: int) -> dict[str, int]:
    before = text[:offset]
    start = max(before.rfind("\n"), before.rfind("\r")) + 1
    line = before.count("\n") + before.count("\r") - before.count("\r\n")
    return {"line": line, "character": len(before[start:].encode("utf-16-le")) // 2}


def offset_of(text: str, position: dict[str, int]) -> int:
    start = ([0] + [found.end() for found in LINE_BREAK.finditer(text)])[position["line"]]
    line = LINE_BREAK.split(text[start:], 1)[0].encode("utf-16-le")
    assert position["character"] * 2 <= len(line), f"{position} lies past its line"
    return start + len(line[:position["character"] * 2].decode("utf-16-le"))


def text_in(text: str, span: Any) -> str:
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


def edited(text: str, edits: list[Any]) -> str:
    spans = sorted((offset_of(text, one["range"]["start"]), offset_of(text, one["range"]["end"]), one["newText"])
                   for one in edits)
    assert all(first[1] <= second[0] for first, second in zip(spans, spans[1:])), "edits overlap"
    for begin, end, new in reversed(spans):
        text = text[:begin] + new + text[end:]
    return text


def path_of(uri: str) -> Path:
    return Path(unquote(urlparse(uri).path))


class Client:
    def __init__(self, tabard: str, root: Path | None = None, capabilities: Any = None, starts: bool = True) -> None:
        self.process = subprocess.Popen([tabard, "lsp", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.messages: queue.Queue[Any] = queue.Queue()
        self.texts: dict[Path, str] = {}
        self.versions: dict[Path, int] = {}
        self.told: dict[Path, int] = {}
        self.diagnostics: dict[Path, list[Any]] = {}
        self.answers: dict[Any, Any] = {}
        self.others: list[Any] = []
        self.count = 0
        threading.Thread(target=self.read, daemon=True).start()
        if starts:
            self.ask("initialize", {"rootUri": root and root.as_uri(), "capabilities": capabilities or {}})
            self.notify("initialized", {})

    def read(self) -> None:
        """Anything but a well-framed message ends the reading."""
        output = self.process.stdout
        assert output
        try:
            while header := re.fullmatch(rb"Content-Length: (\d+)\r\n", output.readline()):
                assert output.readline() == b"\r\n"
                self.messages.put(json.loads(output.read(int(header[1])).decode()))
        finally:
            self.messages.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method: str, params: Any, **more: Any) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def start(self, method: str, params: Any) -> int:
        self.count += 1
        self.notify(method, params, id=self.count)
        return self.count

    def take(self) -> None:
        message = self.messages.get(timeout=PATIENCE)
        assert message is not None, "the server has stopped, or has written what is no message"
        assert message["jsonrpc"] == "2.0"
        if message.get("method") == "textDocument/publishDiagnostics":
            path = path_of(message["params"]["uri"])
            self.diagnostics[path] = message["params"]["diagnostics"]
            self.told[path] = message["params"].get("version")
        elif "method" in message:
            self.others.append(message)
        else:
            assert ("result" in message) != ("error" in message)
            self.answers[message["id"]] = message

    def answer(self, number: Any) -> Any:
        while number not in self.answers:
            self.take()
        return self.answers.pop(number)

    def ask(self, method: str, params: Any) -> Any:
        answer = self.answer(self.start(method, params))
        assert "error" not in answer, answer
        return answer["result"]

    def at(self, path: Path, offset: int, **more: Any) -> Any:
        return {"textDocument": {"uri": path.as_uri()}, "position": place(self.texts[path], offset), **more}

    def over(self, path: Path, begin: int, end: int) -> Any:
        span = {"start": place(self.texts[path], begin), "end": place(self.texts[path], end)}
        return {"textDocument": {"uri": path.as_uri()}, "range": span, "context": {"diagnostics": []}}

    def open(self, path: Path, text: str | None = None) -> None:
        self.texts[path] = path.read_bytes().decode("utf-8-sig") if text is None else text
        self.versions[path] = self.versions.get(path, 0) + 1
        self.notify("textDocument/didOpen", {"textDocument": {
            "uri": path.as_uri(), "languageId": "plaintext", "version": self.versions[path], "text": self.texts[path]}})

    def close(self, path: Path) -> None:
        del self.texts[path]
        self.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})

    def change(self, path: Path, change: Any) -> None:
        self.versions[path] += 1
        document = {"uri": path.as_uri(), "version": self.versions[path]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def edit(self, path: Path, begin: int, end: int, new: str) -> None:
        span = self.over(path, begin, end)["range"]
        self.texts[path] = self.texts[path][:begin] + new + self.texts[path][end:]
        self.change(path, {"range": span, "text": new})

    def put(self, path: Path, text: str) -> None:
        if path not in self.texts:
            return self.open(path, text)
        self.texts[path] = text
        self.change(path, {"text": text})

    def apply(self, edit: Any) -> None:
        for uri, edits in edit["changes"].items():
            if path_of(uri) not in self.texts:
                self.open(path_of(uri))
            self.put(path_of(uri), edited(self.texts[path_of(uri)], edits))

    def settle(self) -> None:
        """Until the findings of every open text are those of its latest version."""
        while any(self.told.get(path) != self.versions[path] for path in self.texts):
            self.take()

    def stop(self) -> None:
        assert self.ask("shutdown", None) is None
        self.notify("exit", None)
        assert self.process.wait(PATIENCE) == 0
