"""The tutorial from its second step, and the pages that carry on from it. .ci/check-wheel runs the first step too."""

import os
import sys

import pytest

from tests.support.manual import ROOT, Terminal, blocks

COMMANDS = {
    "python": "",
    "pawl": ROOT / "manage.py",
    "pawl-ci": "-m pawl_client.ci",
    "pawl-mcp": "-m pawl_client.mcp_server",
}


@pytest.fixture(scope="module")
def terminal(tmp_path_factory):
    programs = tmp_path_factory.mktemp("programs")
    for name, arguments in COMMANDS.items():
        (programs / name).write_text(f'#!/bin/sh\nPYTHONPATH="{ROOT}/sdk" exec "{sys.executable}" {arguments} "$@"\n')
        (programs / name).chmod(0o755)
    terminal = Terminal(programs, tmp_path_factory.mktemp("tutorial"), {"PATH": f"{programs}:{os.environ['PATH']}"})
    _install, *steps, stop = blocks("tutorial.md")
    try:
        terminal.follow(steps)
        yield terminal
        terminal.follow([stop])
    finally:
        terminal.close()


def test_the_tutorial_works_with_at_most_ten_lines_on_the_agents_side(terminal):
    assert int(terminal.run("grep -c . app.py")) <= 10


@pytest.mark.parametrize("page", ["sdk.md", "notifications.md", "operations.md"])
def test_the_examples_work(terminal, page):
    assert {"sh", "text"} <= dict(blocks(page)).keys()
    terminal.follow(blocks(page))
