"""Keeps the demo apart from a real installation. It runs before the settings load."""

import os
from argparse import ArgumentParser

from config.environment import data_folder

HOST = "127.0.0.1"
# Whatever else is set was meant for the real installation: its database, broker, mail server and proxy.
PREFIXES = ("PAWL_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
KEPT = ("PAWL_LOG_", "PAWL_EMBEDDING_", "PAWL_OUTBOUND_ALLOW")


def add_port(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000)


def isolate(arguments: list[str]) -> None:
    add_port(parser := ArgumentParser("pawl demo", add_help=False))
    port, folder = parser.parse_known_args(arguments)[0].port, data_folder() / "demo"
    for name in [name for name in os.environ if name.startswith(PREFIXES) and not name.startswith(KEPT)]:
        del os.environ[name]
    os.environ.update(
        PAWL_DEMO="1",
        PAWL_DATA_DIR=str(folder),
        PAWL_PUBLIC_URL=f"http://{HOST}:{port}",
        PAWL_OUTBOUND_ALLOW=",".join(filter(None, [HOST, os.environ.get("PAWL_OUTBOUND_ALLOW")])),
    )
