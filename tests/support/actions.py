"""The steps of an action as API calls. `service` proposes and `reviewer` decides."""

REFUND = {
    "kind": "refund",
    "title": "Refund",
    "schema": {"type": "object", "properties": {"amount": {"type": "number", "maximum": 500}}, "required": ["amount"]},
}


class Actions:
    def __init__(self, cast):
        self.cast = cast
        self.app_id = cast.member.post("/api/apps", {"name": "Shop"}, expect=201)["id"]

    def propose(self, kind, payload, *, by=None, expect=201, **fields):
        body = {"kind": kind, "payload": payload, "reasoning": "It helps.", **fields}
        return (by or self.cast.service).post("/api/proposals", body, expect=expect)

    def upsert(self, files, **options):
        payload = {"files": [{"path": path, "content": content} for path, content in files.items()]}
        return self.propose("app.file_upsert", payload, **{"app_id": self.app_id, **options})

    def script(self, name="nightly", content="print(1)", language="python", **options):
        return self.propose("script.upsert", {"name": name, "language": language, "content": content}, **options)

    def define(self, expect=201, **fields):
        return self.cast.admin.post("/api/action-kinds", {**REFUND, **fields}, expect=expect)

    def act(self, item, verb, note=None, *, by=None, expect=200):
        body = {"note": note} if note else None
        return (by or self.cast.reviewer).post(f"/api/proposals/{item['id']}/{verb}", body, expect=expect)

    def get(self, item, part="", **query):
        return self.cast.viewer.get(f"/api/proposals/{item['id']}{part}", expect=200, **query)

    def board(self, by=None, expect=200, **query):
        return (by or self.cast.viewer).get("/api/proposals/board", expect=expect, **query)

    def ids(self, **query):
        return [item["id"] for item in self.board(**query)["items"]]

    def files(self):
        found = self.cast.viewer.get(f"/api/apps/{self.app_id}/files", expect=200)["files"]
        return {file["path"]: (file["content"], file["version"]) for file in found}
