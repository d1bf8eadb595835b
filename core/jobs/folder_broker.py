"""kombu's filesystem transport, with messages that appear whole.

kombu writes a message in place, so a worker can pick up an empty file and stop on the parse error.
"""

import time
from pathlib import Path
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **_: Any) -> None:  # type: ignore[override, unused-ignore]
        # All messages say the same, and the reader lists the whole folder for each.
        if self._size(queue):  # type: ignore[no-untyped-call]
            return
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid4().hex}.draft")
        draft.write_text(dumps(payload))  # type: ignore[no-untyped-call]
        draft.rename(draft.with_suffix(f".{queue}.msg"))


class Transport(filesystem.Transport):
    Channel = Channel
