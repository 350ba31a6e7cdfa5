"""report_page.py PAGE [TABLE FILTER...]: prints as JSON the seconds that a report takes to open, and to filter."""
import json
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "page"))
from browser import start_chromium  # type: ignore[import]  # noqa: E402

PAINTED = "requestAnimationFrame(() => setTimeout(() => arguments[arguments.length - 1](performance.now() - %s)))"
TYPE = """const [box, start] = [document.querySelector("input[aria-label=Filter]"), performance.now()];
box.value = arguments[0];
box.dispatchEvent(new Event("input"));""" + PAINTED % "start"


def main(page: Path, table: str = "", *filters: str) -> None:
    with start_chromium(page.parent) as browser:
        openings = []
        for _ in range(3):
            browser.get("about:blank")
            browser.get(page.as_uri())
            openings.append(browser.execute_async_script(PAINTED % 0) / 1000)
        browser.get(f"{page.as_uri()}#table?name={table}")
        browser.execute_async_script(PAINTED % 0)
        times = [browser.execute_async_script(TYPE, text) / 1000 for text in filters]
    print(json.dumps({"open": statistics.median(openings), "filters": times}))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *sys.argv[2:])
