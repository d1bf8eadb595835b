import base64
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


class JsonText(models.JSONField[_Set, _Get]):
    """JSON kept as text, since `jsonb` reorders keys and rewrites numbers. It has no key lookups.

    Shapes can be assigned, and come back as plain data. None is SQL NULL only where the column is nullable.
    """

    def get_internal_type(self) -> str:
        return "TextField"

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        if hasattr(value, "as_sql") or (value is None and self.null):
            return value
        return self.get_db_prep_value(value, connection)

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> Any:
        return msgspec.json.encode(value).decode()

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        return None if value is None else msgspec.json.decode(value)


class EncryptedField(models.TextField[_Set, _Get]):
    """Text encrypted under the server's secret key."""

    def get_prep_value(self, value: Any) -> Any:
        return _cipher().encrypt(value.encode()).decode() if value else value

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> str | None:
        return _cipher().decrypt(value).decode() if value else value


def _cipher() -> "Fernet":
    from cryptography.fernet import Fernet

    key = salted_hmac("pawl.encrypted-field", "", settings.SECRET_KEY, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
