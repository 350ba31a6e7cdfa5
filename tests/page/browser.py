"""Writes reports and opens them in headless Chromium. A test fails on any console message, or any request."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

ROOT = Path(__file__).resolve().parents[2]
FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync --window-size=1300,900")


def start_chromium(downloads: Path) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + (["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class BrowserTest(unittest.TestCase):
    tabard = ""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.browser = start_chromium(cls.folder)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.get("about:blank")
        cls.browser.get_log("performance")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        urls = [one["params"]["request"]["url"] for one in events if one["method"] == "Network.requestWillBeSent"]
        self.assertEqual([url for url in urls if not url.startswith((self.folder.as_uri(), "data:", "blob:"))], [])

    def run_tabard(self, *arguments, cwd=None):
        done = subprocess.run([self.tabard, *map(str, arguments)], capture_output=True, text=True, cwd=cwd)
        self.assertLess(done.returncode, 2, done.stdout + done.stderr)
        return done.stdout

    def project(self, schema, name="game", **tables):
        folder = self.folder / self.id() / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "tabard.yaml").write_text("tabard: 1\n" + schema)
        for table, records in tables.items():
            (folder / f"{table}.json").write_text("[\n" + ",\n".join(map(json.dumps, records)) + "\n]\n")
        return folder

    def report(self, project, *options, view=""):
        self.page = self.folder / "report.html"
        self.run_tabard("report", project, "-o", self.page, *options)
        self.go(view)

    def go(self, view):
        self.browser.get("about:blank")
        self.browser.get(self.page.as_uri() + view)

    def address(self):
        return self.script("return location.hash")

    def script(self, code, *arguments):
        return self.browser.execute_script(code, *arguments)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector)

    def text(self, selector="main"):
        return self.find(selector).text

    def settle(self):
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def click(self, text, tag="*"):
        self.browser.find_element(By.XPATH, f"//main//{tag}[normalize-space(text())='{text}']").click()
        self.settle()

    def choose(self, label, value):
        Select(self.find(f"select[aria-label='{label}']")).select_by_value(value)

    def enter(self, label, text):
        self.script("arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
                    self.find(f"input[aria-label='{label}']"), text)

    def press(self, *keys):
        webdriver.ActionChains(self.browser, duration=0).send_keys(*keys).perform()
        self.settle()

    def rows(self):
        return self.texts(".sheet tbody th a")


def main():
    BrowserTest.tabard = str(Path(sys.argv[1]).resolve())
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
