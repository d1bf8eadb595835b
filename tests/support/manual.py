"""Runs the manual's examples as a reader would: block after block in one terminal.

`sh` and `python` blocks are run. Each line of a `text` block must be in the output of the block before it.
"""

import os
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from markdown_it import MarkdownIt

from tests.support.server import free_port

ROOT = Path(__file__).parents[2]


def blocks(page):
    tokens = MarkdownIt().parse((ROOT / "docs" / page).read_text())
    return [(token.info, token.content) for token in tokens if token.type == "fence"]


class Terminal:
    """The manual's ports are swapped for free ones. Nothing else is changed."""

    def __init__(self, scratch, folder, environment):
        self.scratch = scratch
        self.ports = {port: str(free_port()) for port in ("8000", "8100", "8200")}
        inherited = {name: value for name, value in os.environ.items() if not re.match("PAWL_|DATABASE_|REDIS_", name)}
        # Where a reader has the default address, this has one on another port.
        self.environment = {**inherited, "PAWL_PUBLIC_URL": f"http://127.0.0.1:{self.ports['8000']}", **environment}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        self.bash = subprocess.Popen(["bash", "-e"], cwd=folder, env=self.environment, start_new_session=True, **pipes)

    def _localised(self, text):
        return re.sub(rf"\b({'|'.join(self.ports)})\b", lambda port: self.ports[port[0]], text)

    def run(self, script):
        file, output = self.scratch / "block.sh", self.scratch / "block.out"
        file.write_text(self._localised(script))
        self.bash.stdin.write(f"source {file} > {output} 2>&1 < /dev/null; echo done\n")
        assert self.bash.stdout.readline(), f"{script}\nfailed:\n{output.read_text()}"
        return output.read_text()

    def follow(self, page_blocks):
        output = ""
        for language, content in page_blocks:
            if language == "sh":
                output = self.run(content)
            elif language == "python":
                output = self.run(f"python - <<'END_OF_EXAMPLE'\n{content}END_OF_EXAMPLE\n")
            elif language == "text":
                for line in self._localised(content).splitlines():
                    assert line in output, f"{line!r} is not in:\n{output}"

    def close(self):
        with suppress(BrokenPipeError):
            self.bash.stdin.write("kill $(jobs -p) 2> /dev/null || true; wait\n")
            self.bash.stdin.close()
        self.bash.wait(60)
        # After a failed block the shell is gone, and its jobs are not.
        with suppress(ProcessLookupError):
            os.killpg(self.bash.pid, signal.SIGTERM)
