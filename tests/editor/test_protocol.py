"""test_protocol.py TABARD: the server's life, bad messages, changes on disk, several projects, and slow rules."""
import shutil

from client import text_in
from editing import Editing, main

PROJECT = """tables:
  items: {from: "*.yml", key: id, fields: {id: string, level: u8, needs: optional<ref<items>>}}
"""
FILES = {"tabard.yaml": PROJECT, "a.yml": "- {id: axe, level: 1}\n", "b.yml": "- {id: bow, level: 2, needs: axe}\n"}
# Each record takes a good part of its budget, so all take hours.
SLOW = """rules:
  slow:
    for: items
    when: id != "axe"
    require: sum(sum(a * b + level for a in range(0, 1000)) for b in range(0, 1000)) > 0
"""


class Protocol(Editing):
    def code(self, method, params):
        return self.client.answer(self.client.start(method, params))["error"]["code"]

    def test_life(self):
        self.begin(FILES, starts=False)
        self.client.open(self.root / "a.yml")
        self.assertEqual(self.code("textDocument/hover", {}), -32002)
        capabilities = self.client.ask("initialize", {"capabilities": {}})["capabilities"]
        self.assertEqual((capabilities["positionEncoding"], capabilities["textDocumentSync"]["change"]), ("utf-16", 2))
        self.assertEqual(self.code("initialize", {}), -32600)
        self.client.notify("shutdown", None, id="last")
        self.assertIsNone(self.client.answer("last")["result"])
        self.assertEqual(self.code("workspace/symbol", {"query": ""}), -32600)
        self.assertEqual(self.client.diagnostics, {})
        self.client.notify("exit", None)
        self.assertEqual(self.client.process.wait(60), 0)

    def test_ending_without_shutdown(self):
        for ending in (lambda: self.client.notify("exit", None)), (lambda: self.client.process.stdin.close()):
            self.begin(FILES)
            ending()
            self.assertEqual(self.client.process.wait(60), 1)

    def test_bad_messages(self):
        self.begin(FILES)
        for body, code in [(b"{", -32700), (b"", -32700), (b'{"a": "\xff"}', -32700), (b"[" * 100000, -32700),
                           (b"[]", -32600), (b"7", -32600), (b'{"method": 3}', -32600),
                           (b'{"id": [], "method": "shutdown"}', -32600)]:
            self.client.send(body)
            self.assertEqual(self.client.answer(None)["error"]["code"], code, body[:20])
        for header in b"Content-Type: x\r\n\r\n", b"Content-Length: -4\r\n\r\n", b"Content-Length: 9999999999\r\n\r\n":
            self.client.write(header + b"left over")
            self.assertEqual(self.client.answer(None)["error"]["code"], -32700)
        self.assertEqual(self.code("textDocument/formatting", {}), -32601)
        self.assertEqual(self.code("$/unknown", {}), -32601)
        self.client.notify("$/unknown", {})
        self.client.send(b'{"jsonrpc": "2.0", "id": 1, "result": null}')

        good = self.at("a.yml", "a|xe")
        for method in "completion", "hover", "definition", "references", "prepareRename":
            for params in (None, [], {"textDocument": good["textDocument"]}, {"position": good["position"]},
                           good | {"position": {"line": -1, "character": 0}},
                           good | {"position": {"line": 2, "character": 0}}):
                self.assertEqual(self.code(f"textDocument/{method}", params), -32602, (method, params))
            for uri in "untitled:1", (self.root / "none.yml").as_uri():
                self.assertIsNone(self.client.ask(f"textDocument/{method}", good | {"textDocument": {"uri": uri}}))
        self.assertEqual(self.code("textDocument/rename", good), -32602)
        self.assertIsNone(self.client.ask("textDocument/hover", good | {"position": {"line": 0, "character": 999}}))

        self.client.notify("textDocument/didChange", {"textDocument": {"uri": "file:///none"}, "contentChanges": []})
        self.client.notify("textDocument/didChange", {**good, "contentChanges": [{"range": 3, "text": "x"}]})
        self.client.notify("textDocument/didOpen", 4)
        self.assertIn("axe", self.client.ask("textDocument/hover", good)["contents"]["value"])
        self.assertEqual([one["method"] for one in self.client.others], ["window/logMessage"] * 3)

    def test_an_edit_past_the_end_is_made_at_the_end(self):
        self.begin(FILES)
        self.at("a.yml", "|-")
        far = {"line": 99, "character": 9}
        self.client.change(self.root / "a.yml", {"range": {"start": far, "end": far}, "text": "- {id: c, level: x}"})
        self.assertEqual(self.findings(), ["a.yml:2:data/bad-value"])

    def test_positions_count_utf16(self):
        self.begin(FILES)
        self.type("a.yml", '- {id: axe, level: 1}\r\n\r- {id: "𝄞é𝄞", level: 1, needs: "b𝄞w"}\n')
        self.assertEqual(self.findings(), ["a.yml:3:data/unknown-reference"])
        span = self.client.diagnostics[self.root / "a.yml"][0]["range"]
        self.assertEqual((span["start"]["character"], text_in(self.text("a.yml"), span)), (33, '"b𝄞w"'))
        at = self.text("a.yml").index("𝄞w")
        self.client.edit(self.root / "a.yml", at, at + 1, "o")
        self.assertEqual(self.findings(), [])

    def test_other_files_hear_of_unsaved_text(self):
        self.begin(FILES)
        self.type("a.yml", "- {id: ax, level: 1}\n- {id: bow, level: 1}\n")
        self.assertEqual(self.findings(), ["b.yml:1:data/duplicate-key"])
        note, = self.client.diagnostics[self.root / "b.yml"][0]["relatedInformation"]
        self.assertEqual((self.shown([note["location"]]), note["message"]), (["a.yml:2:bow"], "first defined here"))
        self.type("a.yml", "- {id: ax, level: 1}\n")
        self.assertEqual(self.findings(), ["b.yml:1:data/unknown-reference"])
        self.type("a.yml", "- {id: axe, level: 1}\n- {id: 'c")
        self.assertEqual(self.findings(), ["a.yml:2:syntax/yaml"])
        self.type("new.yml", "- {id: c}")
        self.assertEqual(self.findings(), ["a.yml:2:syntax/yaml", "new.yml:1:data/missing-field"])
        for name in "a.yml", "new.yml":
            self.client.close(self.root / name)
        self.wait_for([])

    def test_encodings(self):
        self.begin({**FILES, "a.yml": "- {id: axe, level: 1} # é\n".encode("cp1252")})
        self.type("a.yml", "- {id: axe, level: 1} # é\n")
        self.assertEqual(self.findings(), ["a.yml:1:syntax/assumed-encoding"])
        self.type("tabard.yaml", PROJECT.replace('"*.yml"', '{files: "*.yml", encoding: cp1252}'))
        self.type("a.yml", "- {id: axe, level: 1, needs: é}\n")
        self.assertEqual(self.findings(), ["a.yml:1:data/unknown-reference"])
        self.assertIn("`é`", self.client.diagnostics[self.root / "a.yml"][0]["message"])

    def test_changes_on_disk(self):
        self.begin({"b.yml": FILES["b.yml"]})
        self.at("b.yml", "|-")
        self.assertEqual(self.findings(), [])
        self.write({"tabard.yaml": PROJECT})
        self.wait_for(["b.yml:1:data/unknown-reference"])
        self.write({"a.yml": "- {id: axe}\n"})
        self.wait_for(["a.yml:1:data/missing-field"])
        self.write({"tabard.yaml": PROJECT + "rules: [\n"})
        self.wait_for(["tabard.yaml:3:syntax/yaml"])
        self.assertIn("axe", self.offers("b.yml", "- {id: bow, level: 2, needs: |}\n"))
        (self.root / "tabard.yaml").unlink()
        self.wait_for([])

    def test_baseline(self):
        self.begin({**FILES, "a.yml": "- {id: axe}\n"})
        self.run_tabard("check", "--write-baseline", "known.json")
        self.write({"tabard.yaml": PROJECT + "baseline: known.json\n"})
        self.type("a.yml", "\n- {id: axe}\n- {id: club}\n")
        self.assertEqual(self.findings(), ["a.yml:3:data/missing-field"])
        (self.root / "known.json").unlink()
        self.wait_for(["a.yml:2:data/missing-field", "a.yml:3:data/missing-field", "tabard.yaml:1:schema/bad-baseline"])

    def test_several_projects(self):
        self.begin({"shared/a.yml": FILES["a.yml"], "one/b.yml": FILES["b.yml"], "two/deep/c.yml": "- {id: c}\n",
                    "one/tabard.yaml": PROJECT + "layers: [../shared, .]\n",
                    "two/tabard.yaml": PROJECT.replace("*.", "**/*.") + "layers: [../shared, .]\n"})
        self.at("two/deep/c.yml", "|-")
        self.assertEqual(self.findings(), ["two/deep/c.yml:1:data/missing-field"])
        self.client.notify("workspace/didChangeWorkspaceFolders",
                           {"event": {"added": [{"uri": (self.root / "one").as_uri()}], "removed": []}})
        self.type("shared/a.yml", "- {id: ax, level: 300}\n")
        self.assertEqual(self.findings(), ["one/b.yml:1:data/unknown-reference", "shared/a.yml:1:data/out-of-range",
                                           "two/deep/c.yml:1:data/missing-field"])
        self.assertIn("ax", self.offers("shared/a.yml", "- {id: ax, level: 1}\n- {needs: |}"))
        self.type("shared/a.yml", FILES["a.yml"])
        self.type("two/deep/c.yml", "- {id: c, needs: axe}\n")
        renamed = self.client.ask("textDocument/rename", self.at("one/b.yml", "|axe") | {"newName": "maul"})
        places = [{"uri": uri, **one} for uri, edits in renamed["changes"].items() for one in edits]
        self.assertEqual(self.shown(places), ["one/b.yml:1:axe", "shared/a.yml:1:axe", "two/deep/c.yml:1:axe"])
        shutil.rmtree(self.root / "one")
        self.type("shared/a.yml", FILES["a.yml"])
        self.wait_for(["two/deep/c.yml:1:data/missing-field"])

    def test_a_pack_by_itself(self):
        self.begin({"pack/pack.yaml": PROJECT})
        self.type("pack/pack.yaml", PROJECT + "rules:\n  low: {for: items, require: levl < 9}\n")
        self.assertEqual(self.findings(), ["pack/pack.yaml:4:schema/unknown-name"])
        self.assertIn("level", self.offers("pack/pack.yaml", PROJECT + "rules:\n  low: {for: items, require: l|"))

    def test_a_slow_rule_holds_up_neither_completion_nor_newer_text(self):
        many = "".join(f"- {{id: i{n}, level: {n % 200}}}\n" for n in range(50000))
        self.begin({**FILES, "tabard.yaml": PROJECT + SLOW, "many.yml": many})
        self.assertIn("axe", self.offers("b.yml", "- {id: bow, level: 2, needs: a|}\n"))
        fixes = self.client.start("textDocument/codeAction", self.client.over(self.root / "b.yml", 0, 0))
        hover = self.client.start("textDocument/hover", self.at("b.yml", "b|ow"))
        self.client.notify("$/cancelRequest", {"id": hover})
        self.assertEqual(self.client.answer(hover)["error"]["code"], -32800)
        self.assertIn("level", self.offers("b.yml", "- {id: bow, l|}\n"))
        self.assertEqual(self.client.answer(fixes)["error"]["code"], -32801)
        self.assertEqual(self.client.diagnostics, {})
        self.type("tabard.yaml", PROJECT)
        self.assertEqual(self.findings(), ["b.yml:1:data/missing-field", "b.yml:1:data/unknown-field"])
        # Nor the end.
        self.type("tabard.yaml", PROJECT + SLOW)
        fixes = self.client.start("textDocument/codeAction", self.client.over(self.root / "b.yml", 0, 0))
        self.client.stop()
        self.assertIn("error", self.client.answer(fixes))


if __name__ == "__main__":
    main()
