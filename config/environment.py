"""The data folder and what the first start leaves in it: the secret key and the address."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import environ

env = environ.Env()

ADDRESS_FILE = "last-address"


def data_folder() -> Path:
    folder = Path(env.str("PAWL_DATA_DIR", default="") or "~/.local/share/pawl").expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / "broker").mkdir(mode=0o700, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    if given := env.str("PAWL_SECRET_KEY", default=""):
        return str(given)
    file = folder / "secret-key"
    if not file.exists():
        # Linked into place, so that processes starting together all read one whole key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(50), file=draft, flush=True)
            file.hardlink_to(draft.name)
    return file.read_text().strip()


def public_url(folder: Path) -> str:
    """Unless it is set: where Pawl last listened, so that a link printed by another command leads there."""
    file = folder / ADDRESS_FILE
    last = file.read_text() if file.exists() else ""
    return str(env.str("PAWL_PUBLIC_URL", default="") or last or "http://127.0.0.1:8000").rstrip("/")


def remember_address(folder: Path, host: str, port: int) -> None:
    host = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    (folder / ADDRESS_FILE).write_text(f"http://{host}:{port}")
