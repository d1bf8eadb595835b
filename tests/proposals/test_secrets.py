import hashlib
import json

import pytest

from proposals.screening.secrets import find_secrets, redact

# Built at run time, so that scanners of this repository see no credential.
RANDOM = "q7Zp3Lm9Xc2Vb8Nk4Rt6Yw1Hd5Fg0JsAe7Ui3Oo9Pl2Mz8Qx"
PEM = "-----BEGIN RSA " + f"PRIVATE KEY-----\n{RANDOM}\n{RANDOM}\n-----END RSA PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("rule", "around", "secret"),
    [
        ("aws-access-key", "use {} for S3", "AKIA" + RANDOM[:16].upper()),
        ("github-token", "é😀 {}", "ghp_" + RANDOM[:36]),
        ("anthropic-key", "api_key = '{}'", "sk-ant-api03-" + RANDOM),
        ("openai-key", "OPENAI_API_KEY={}", "sk-proj-" + RANDOM),
        ("stripe-key", "({})", "sk_live_" + RANDOM[:24]),
        ("slack-token", "{}", "xoxb-1234567890-" + RANDOM[:24]),
        ("private-key", "key:\n{}\nthanks", PEM),
        ("json-web-token", "{}", f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}"),
        ("password-in-url", "postgres://app:{}@db.internal/app", "tr0ub4dor"),
        ("authorization-header", "Authorization: Bearer {}", RANDOM),
        ("assigned-secret", "My password is {}.", "Tr0ub4dor&3"),
        ("assigned-secret", "The password for the staging database is {}", "Tr0ub4dor&3"),
        ("assigned-secret", 'aws_secret_access_key = "{}"', RANDOM[:40]),
    ],
)
def test_a_credential_is_found_once_and_only_it_is_redacted(rule, around, secret):
    text = around.format(secret)
    assert [found.rule for found in find_secrets(text)] == [rule]
    assert redact(text) == around.format(f"[REDACTED:{rule}]")
    assert find_secrets(redact(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "Never ask for the customer's password. If the password is forgotten, send a reset link.",
        "password = request.POST['password1']",
        "api_key = os.environ.get('KEY_V2')\npassword = form.password2\nsecret=new_secret2",
        "Authorization: Bearer {{ token }} or Bearer YOUR_API_TOKEN_123456",
        "postgres://user:password@localhost/db and redis://:${PASSWORD}@cache",
        "AKIAIOSFODNN7EXAMPLE",
        "The key file starts with -----BEGIN PRIVATE KEY----- and is private.",
        "A password is 12-characters long; a task-management-and-planning-tool helps.",
        f"sha256: {hashlib.sha256(b'').hexdigest()} id: 3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b {RANDOM}",
        "a lone surrogate \ud800 is no secret",
    ],
)
def test_prompts_code_hashes_and_placeholders_are_left_alone(text):
    assert find_secrets({"text": text}) == []
    assert redact(text) == text


def test_a_finding_names_the_place_and_never_the_secret_even_when_it_is_a_key():
    token = "ghp_" + RANDOM[:36]
    value = {"files": [{"content": f"one\ntwo {token}"}], token: {"db/password": "Tr0ub4dor&3"}, "n": 1.0, "ok": None}
    assert [str(found) for found in find_secrets(value)] == [
        "github-token at /files/0/content, line 2",
        "github-token at /[REDACTED:github-token], line 1",
        "assigned-secret at /[REDACTED:github-token]/db~1password, line 1",
    ]
    clean = redact(value)
    assert token not in json.dumps(clean) and "Tr0ub4dor" not in json.dumps(clean)
    assert (clean["n"], clean["ok"]) == (1.0, None)
