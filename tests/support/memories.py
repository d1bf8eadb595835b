"""A namespace, and the steps of a memory's life as API calls. `member` proposes and `reviewer` does the rest."""

import base64
import hashlib
import json
from uuid import uuid4

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.jobs import run_jobs


def source(content="Notes from a call.", **fields):
    digest = hashlib.sha256(content.encode()).hexdigest()
    return {"id": str(uuid4()), "sourceType": "operator", "content": content, "contentDigest": digest, **fields}


def code(answer):
    return answer["error"]["code"]


def rules(screened):
    return {finding["ruleId"]: finding["severity"] for finding in screened["findings"]}


class Signer:
    def __init__(self, admin):
        self.key = Ed25519PrivateKey.generate()
        spki = self.key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        body = {"identity": "finance", "keyId": "k1", "publicKey": base64.b64encode(spki).decode()}
        self.id = admin.post("/v1/source-keys", body, expect=201)["id"]

    def source(self, content):
        signed = {"content": content, "identity": "finance", "keyId": "k1", "version": 1}
        signature = self.key.sign(json.dumps(signed, separators=(",", ":"), ensure_ascii=False).encode())
        fields = {"signatureIdentity": "finance", "signatureKeyId": "k1", "signatureAlgorithm": "ed25519"}
        return source(content, **fields, signature=base64.b64encode(signature).decode())


class Memories:
    def __init__(self, cast, **settings):
        self.cast = cast
        self.id = cast.admin.post("/v1/namespaces", {"name": uuid4().hex[:8], **settings}, expect=201)["id"]

    def post(self, path, body=None, *, by=None, expect=200):
        return (by or self.cast.reviewer).post(f"/v1/{path}", body, key=uuid4().hex, expect=expect)

    def get(self, path, **query):
        return self.cast.viewer.get(f"/v1/{path}", expect=200, **query)

    def scenario(self, query, *, name="a scenario", checks=(), limit=10, **expect):
        body = {"name": name, "query": query, "expect": expect, "checks": checks, "limit": limit}
        return self.post(f"namespaces/{self.id}/scenarios", body, expect=201)

    def body(self, text, **fields):
        usual = {"namespaceId": self.id, "memoryClass": "fact", "trustClass": "observed", "source": source()}
        return {**usual, "canonicalText": text, **fields}

    def propose(self, text, *, by=None, **fields):
        return self.post("candidates", self.body(text, **fields), by=by or self.cast.member, expect=202)["id"]

    def screen(self, candidate, expect=202):
        return self.post(f"candidates/{candidate}/screen", expect=expect)

    def screened(self, text, **fields):
        return self.screen(self.propose(text, **fields))

    def evaluate(self, candidate):
        started = self.post(f"candidates/{candidate}/evaluate", expect=202)
        run_jobs()
        return self.get(f"evaluations/{started['evaluationRunId']}")

    def evaluated(self, text, **fields):
        return self.evaluate(self.screened(text, **fields)["candidateId"])

    def review(self, run, decision="approved", reason="It is right.", **options):
        body = {"evaluationRunId": run["id"], "decision": decision, "reason": reason}
        return self.post(f"candidates/{run['candidateId']}/reviews", body, **options)

    def approved(self, text, **fields):
        return self.review(self.evaluated(text, **fields))

    def promote(self, review, key=None, expect=200):
        body = {"reviewId": review["reviewId"], "reason": "Release it.", "stableKey": key}
        return self.post(f"candidates/{review['candidateId']}/promote", body, expect=expect)

    def live(self, text, key=None, **fields):
        return self.promote(self.approved(text, stableKey=key, **fields))

    def roll_back(self, to, expect=200):
        body = {"targetVersionId": to["memoryVersionId"], "reason": "The newer one was wrong."}
        return self.post(f"lineages/{to['lineageId']}/rollback", body, expect=expect)

    def state(self, candidate):
        return self.get(f"candidates/{candidate if isinstance(candidate, str) else candidate['candidateId']}")["state"]

    def search(self, query, *, expect=200, **fields):
        body = {"namespaceId": self.id, "query": query, "purpose": "a test", **fields}
        return self.cast.viewer.post("/v1/memory/search", body, expect=expect)

    def texts(self, query, **fields):
        return [memory["canonicalText"] for memory in self.search(query, **fields)["memories"]]

    def agent(self, runner):
        """Gives the namespace the agent `helper`, which answers at the stub server `runner`."""
        admin = self.cast.admin
        spec = {"id": "helper", "version": "1.0.0", "name": "Helper", "instructions": "Help."}
        admin.post("/v1/agents", spec, expect=201)
        admin.put("/v1/agents/helper/runner", {"kind": "http", "url": runner.url}, expect=200)
        admin.put(f"/v1/namespaces/{self.id}", {"name": "helped", "agentIds": ["helper"]}, expect=200)
