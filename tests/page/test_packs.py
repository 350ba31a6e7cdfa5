"""test_packs.py TABARD: each pack's report shows what `eval` gives, and opens in Firefox too."""
import json
import re
import subprocess
import threading

from browser import ROOT, BrowserTest, main

PACKS = sorted(path for path in (ROOT / "content").iterdir() if path.is_dir())
VIEWS = ["#findings", "#table", "#coverage", "#waivers", "#search?text=a", "#overview"]
SHOWN = """const table = tableNamed(arguments[0]);
return numericColumns(table).filter((column) => column.kind === "number" && !column.name.includes(".")).map((column) =>
  [column.name, table.keys.map((_, row) => cellView(table, column, row, lineView).textContent)])"""
# Firefox writes the console to its standard output.
VISIT = """<script>
addEventListener("load", async () => {
  const sizes = [];
  for (const view of %s.concat(recordAddress([0, 0]))) {
    await new Promise((done) => { addEventListener("hashchange", done, {once: true}); location.hash = view; });
    sizes.push(document.querySelector("main").textContent.length);
  }
  console.log(`visited ${sizes.filter(Boolean).length}, asked for ${performance.getEntriesByType("resource").length}`);
});
</script>""" % json.dumps(VIEWS)
LISTEN = """<script>
addEventListener("error", (event) => console.log(`visited with ${event.message}`));
addEventListener("securitypolicyviolation", (event) => console.log(`visited with a request for ${event.blockedURI}`));
</script>"""


class Packs(BrowserTest):
    def test_figures_are_those_of_eval(self):
        count = 0
        for pack in PACKS:
            self.report(pack)
            for view in VIEWS:
                self.script("location.hash = arguments[0]", view)
                self.settle()
                self.assertTrue(self.text())
            for table in self.script("return data.tables.filter((one) => one.keys.length).map((one) => one.name)"):
                columns = dict(self.script(SHOWN, table))
                if not columns:
                    continue
                fields = ", ".join(f"f{i}: r.{name}" for i, name in enumerate(columns))
                rows = json.loads(self.run_tabard("eval", f"[{{{fields}}} for r in {table}]", pack, "--format", "json"))
                for i, (name, shown) in enumerate(columns.items()):
                    for text, row in zip(shown, rows, strict=True):
                        wanted = row[f"f{i}"]
                        if wanted is None:
                            self.assertIn(text, ["", "unknown"], (pack, table, name))
                        else:
                            self.assertAlmostEqual(float(text), wanted, None, (pack, table, name), abs(wanted) * 6e-10)
                        count += 1
        self.assertGreater(count, 5000)

    def test_chart_figures_are_those_of_eval(self):
        pack = ROOT / "content/tribes"
        self.report(pack)
        luck = self.script("return data.charts.find((chart) => chart.name === 'luck').points")
        wanted = self.run_tabard("eval", "[lck_curve(n) for n in range(0, lck_cap + 2)]", pack, "--format", "json")
        self.assertEqual(luck["y"], json.loads(wanted))

    def test_firefox(self):
        self.report(ROOT / "content/ja2")
        self.page.write_text(self.page.read_text().replace("<body>", "<body>" + LISTEN, 1) + VISIT)
        profile = self.folder / "firefox"
        profile.mkdir()
        (profile / "user.js").write_text('user_pref("devtools.console.stdout.content", true);\n')
        command = ["firefox-esr", "--headless", "--offline", "--no-remote", "--profile", profile, self.page.as_uri()]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as firefox:
            timer = threading.Timer(200, firefox.kill)
            timer.start()
            verdict = next((found[0] for line in firefox.stdout if (found := re.search('visited [^"]*', line))), None)
            timer.cancel()
            firefox.terminate()
        self.assertEqual(verdict, f"visited {len(VIEWS) + 1}, asked for 0")


if __name__ == "__main__":
    main()
