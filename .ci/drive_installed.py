"""Uses the `pawl` on PATH as a visitor would, from the current folder. Run by check-wheel."""

import re
import sys
from pathlib import Path
from urllib.parse import urljoin

import httpx

# For the terminal alone. The commands that it starts do not see the checkout.
sys.path += [str(Path(__file__).parents[1]), str(Path("driver-only").resolve())]
from tests.support.manual import Terminal, blocks

START_DEMO = """
export PAWL_DATA_DIR=$PWD/data
pawl demo --port 8000 > demo.log 2>&1 &
until grep -q Password: demo.log; do kill -0 $! && ((SECONDS < 300)) || { cat demo.log; false; }; sleep 0.5; done
cat demo.log
"""


def open_page(browser: httpx.Client, path: str) -> str:
    """The page, once it and every static file that it or its styles name have loaded."""
    page = browser.get(path).raise_for_status().text
    files = set(re.findall(r'"(/static/[^"#]+)', page))
    assert any(file.endswith(".css") for file in files), f"{path} has no styles"
    for file in files:
        content = browser.get(file).raise_for_status()
        for name in re.findall(r"""url\(["']?(?!["']|data:)([^"')]+)""", content.text if file.endswith(".css") else ""):
            browser.get(urljoin(file, name)).raise_for_status()
    return page


def review_the_demo(terminal: Terminal) -> None:
    welcome = dict(re.findall(r"(Username|Password): (\S+)", terminal.run(START_DEMO)))
    with httpx.Client(base_url=f"http://127.0.0.1:{terminal.ports['8000']}", follow_redirects=True, timeout=60) as web:
        open_page(web, "/sign-in/")
        form = {name.lower(): value for name, value in welcome.items()}
        web.post("/sign-in/", data={**form, "csrfmiddlewaretoken": web.cookies["csrftoken"]}).raise_for_status()
        web.headers["X-CSRFToken"] = web.cookies["csrftoken"]
        board = web.get("/api/proposals/board", params={"status": "pending", "kind": "settings-block"})
        [waiting] = board.raise_for_status().json()["items"]
        for path in ("/", f"/proposals/{waiting['id']}"):
            assert waiting["title"] in open_page(web, path), f"{path} does not show the waiting change"
        open_page(web, "/docs/")
        route = f"/api/proposals/{waiting['id']}"
        assert web.post(f"{route}/approve", json={}).raise_for_status().json()["status"] == "applied"
        web.post(f"{route}/rollback", json={}).raise_for_status()


def follow_the_tutorial(terminal: Terminal) -> None:
    terminal.follow(blocks("tutorial.md")[1:])


for step in (review_the_demo, follow_the_tutorial):
    (folder := Path(step.__name__).resolve()).mkdir()
    terminal = Terminal(folder, folder, {})
    try:
        step(terminal)
    finally:
        terminal.close()
    print(f"{step.__name__.replace('_', ' ')}: ok")
