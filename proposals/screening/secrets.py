"""Finds credentials in a JSON value, in time linear in its size.

A credential is known by its issuer's format, or by being the value of a name such as `password`. Randomness alone
proves nothing, since hashes, UUIDs and ids are random too.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import re2

_NAME = (
    r"(?i:password|passwd|passphrase|secret(?:[ _-]?access)?(?:[ _-]?key)?|(?:api|private|account)[ _-]?key"
    r"|(?:api|auth|access|refresh|session|bot)[ _-]?token)"
)
# The one group of each pattern is the secret. Where matches overlap, the earlier rule names the finding.
_ISSUED = {
    "private-key": r"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\[rn]|[\w-]+: [\w ,.-]+)*[A-Za-z0-9+/]{20}"
    r"[A-Za-z0-9+/=\s\\]*(?:-----END [A-Z ]*-----)?)",
    "aws-access-key": r"\b((?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16})\b",
    "github-token": r"\b(gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{40,})",
    "gitlab-token": r"\b(gl(?:pat|dt|rt|ptt|oas)-[\w-]{20,})",
    "anthropic-key": r"\b(sk-ant-[\w-]{20,})",
    "openai-key": r"\b(sk-(?:(?:proj|svcacct|admin|or-v1|live|lf)-[\w-]{20,}|[A-Za-z0-9]{20,}))",
    "google-key": r"\b(AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{40,})",
    "slack-token": r"\b(xox[abeoprs]-\d[A-Za-z0-9-]{15,}|xapp-\d-[A-Za-z0-9-]{20,})",
    "slack-webhook": r"hooks\.slack\.com/services/(T\w+/B\w+/\w{20,})",
    "stripe-key": r"\b([sr]k_(?:live|test)_[A-Za-z0-9]{20,})",
    "webhook-secret": r"\b(whsec_[A-Za-z0-9+/=]{24,})",
    "sendgrid-key": r"\b(SG\.[\w-]{22}\.[\w-]{43})",
    "hugging-face-token": r"\b(hf_[A-Za-z0-9]{34,})",
    "groq-key": r"\b(gsk_[A-Za-z0-9]{48,})",
    "npm-token": r"\b(npm_[A-Za-z0-9]{36})",
    "pypi-token": r"\b(pypi-AgE[\w-]{70,})",
    "telegram-token": r"(\d{8,10}:AA[\w-]{33})",
    "pawl-token": r"\b(pawl_[\w-]{43,})",
    "json-web-token": r"\b(eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{16,})",
}
_URL_PASSWORD = r"://[^\s:/@]*:([^\s/@]{3,})@"
_AUTHORIZATION = r"\b(?i:bearer|authorization: basic) ([\w.~+/=-]{16,})"
_ASSIGNED = _NAME + r"""["']?(?:\s*(?::=|=>|[:=])\s*| (?:for [^\n:=]{1,40}? )?is:? )["'`]?([^\s"'`,;]{7,}[^\s"'`,;.])"""

_PLACEHOLDER = re.compile(
    r"example|your[_-]|placeholder|change[_-]?me|redacted|xxxxxx|\*\*\*|\.\.\.|^[$%\[]|[{<]", re.I
)
_STOCK_PASSWORD = re.compile(r"(?i:(?:my|db_?)?(?:pass(?:word|wd)?|pwd|secret|postgres|guest|root|test|tiger))|[A-Z_]+")
_CODE = re2.compile(r"(?i)^[\w.]+[(\[]|^[a-z_]+\d?(?:[._][a-z_]+\d?)+\)?$|^[a-z]+\d\)?$|://|^[./]+\w+/|^\d+-[a-z-]+$")
_SECRET_NAME = re.compile(_NAME + "$")


def _is_real(value: str) -> bool:
    return not _PLACEHOLDER.search(value)


def _is_chosen_password(value: str) -> bool:
    return _is_real(value) and not _STOCK_PASSWORD.fullmatch(value)


def _is_literal(value: str) -> bool:
    """Whether what follows `password =` is a password, and not a word, a variable or a path."""
    mixed = re.search(r"\d", value) and re.search("[A-Za-z]", value)
    return bool(mixed) and len(value) >= 8 and _is_real(value) and not _CODE.search(value)


_RULES: list[tuple[str, str, Callable[[str], bool]]] = [
    *((rule, pattern, _is_real) for rule, pattern in _ISSUED.items()),
    ("password-in-url", _URL_PASSWORD, _is_chosen_password),
    ("authorization-header", _AUTHORIZATION, _is_literal),
    ("assigned-secret", _ASSIGNED, _is_literal),
]
_PATTERNS = [(rule, re2.compile(pattern), accepts) for rule, pattern, accepts in _RULES]
_ANY = re2.compile("|".join(pattern for _, pattern, _ in _RULES).encode())


@dataclass(frozen=True)
class Secret:
    rule: str
    path: str
    """The JSON pointer of the string that holds it; empty when the value is itself that string."""
    line: int

    @property
    def place(self) -> str:
        return f"{self.path}, line {self.line}" if self.path else f"line {self.line}"

    def __str__(self) -> str:
        return f"{self.rule} at {self.place}"


def find_secrets(value: Any) -> list[Secret]:
    """Every credential in the strings and keys of `value`, by rule and place. The secret itself is never returned."""
    return list(_find(value, "", ""))


def redact(value: Any, name: str = "") -> Any:
    """A copy of `value` with each credential replaced by `[REDACTED:<rule>]`."""
    if isinstance(value, dict):
        return {redact(key): redact(item, key) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [redact(item, name) for item in value]
    if not isinstance(value, str):
        return value
    pieces, done = [], 0
    for start, end, rule in _spans(value, name):
        pieces += [value[done:start], f"[REDACTED:{rule}]"]
        done = end
    return "".join([*pieces, value[done:]])


def _find(value: Any, path: str, name: str) -> Iterator[Secret]:
    if isinstance(value, dict):
        for key, item in value.items():
            shown = redact(key)
            inner = f"{path}/{shown.replace('~', '~0').replace('/', '~1')}"
            if shown != key:
                yield from _find(key, inner, "")
            yield from _find(item, inner, key)
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _find(item, f"{path}/{index}", name)
    elif isinstance(value, str):
        line, done = 1, 0
        for start, _, rule in _spans(value, name):
            line += value.count("\n", done, start)
            done = start
            yield Secret(rule, path, line)


def _spans(text: str, name: str) -> list[tuple[int, int, str]]:
    """Where the secrets are, in order and without overlap. `name` is the key that `text` is the value of."""
    if len(text) < 8:
        return []
    found: list[tuple[int, int, str]] = []
    # A lone surrogate becomes one "?", so offsets hold.
    encoded = text.encode(errors="replace")
    if _ANY.search(encoded):
        text = encoded.decode()
        for rule, pattern, accepts in _PATTERNS:
            found += [(match.start(1), match.end(1), rule) for match in pattern.finditer(text) if accepts(match[1])]
    if not found and _SECRET_NAME.search(name[-40:]) and " " not in text and _is_literal(text):
        return [(0, len(text), "assigned-secret")]
    merged: list[tuple[int, int, str]] = []
    for start, end, rule in sorted(found, key=lambda span: span[0]):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]), merged[-1][2])
        else:
            merged.append((start, end, rule))
    return merged
