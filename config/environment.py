"""The data folder and the secret key, both made on first start."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import environ

env = environ.Env()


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
