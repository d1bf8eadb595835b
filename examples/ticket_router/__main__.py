import argparse
import os
from contextlib import suppress
from pathlib import Path

from examples.ticket_router.router import EXAMPLES, Router
from examples.ticket_router.server import RouterServer

parser = argparse.ArgumentParser(
    prog="python -m examples.ticket_router",
    description="Serve the example agent as an HTTP runner. Set RUNNER_SECRET to answer signed requests only.",
)
parser.add_argument("--examples", type=Path, default=EXAMPLES, help="a CSV file of tickets and their queues")
parser.add_argument("--port", type=int, default=8100)
arguments = parser.parse_args()

with RouterServer(Router.from_file(arguments.examples), arguments.port, os.environ.get("RUNNER_SECRET")) as server:
    print(f"Routing tickets at {server.url}", flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()
