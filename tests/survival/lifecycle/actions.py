"""Files of an app, and refunds that an executor carries out."""

from functools import partial

from tests.support.actions import Actions as Steps
from tests.survival.lifecycle.model import RANKS, Change, Kind, Review


class Actions(Kind):
    VERBS = ["approve", "reject", "withdraw", "roll_back", "retry"]

    def __init__(self, cast, executor, reached):
        super().__init__(cast, reached)
        self.steps, self.executor = Steps(cast), executor
        self.steps.define(executor_url=executor.url)
        self.live, self.owed, self.count = {}, [], 0

    def read_live(self):
        """An order that the executor has received counts as live."""
        orders = {order["id"]: order["payload"] for order in self.executor.calls}
        assert len(orders) == len(self.executor.calls), "the executor got an order twice"
        return orders | {path: content for path, (content, _) in self.steps.files().items()}

    def propose(self, who, paths):
        """With no paths it is a refund."""
        self.count += 1
        files = {"files": [{"path": path, "content": f"Edit {self.count}"} for path in paths]}
        action = {"kind": "app.file_upsert", "payload": files, "app_id": self.steps.app_id}
        action = action if paths else {"kind": "refund", "payload": {"amount": self.count}}
        if not (made := self.send(who, "/api/proposals", {**action, "reasoning": "It helps."})):
            return None
        writes = dict.fromkeys(paths, f"Edit {self.count}") or {made["id"]: action["payload"]}
        seen = {place: self.live.get(place) for place in writes}
        return Change(kind=self, id=made["id"], author=who, writes=writes, seen=seen, review=Review({who}))

    def next_step(self, change):
        if change.review.is_open:
            return "approve", "senior" if change.author == "reviewer" else "reviewer"
        return "jobs", None

    def _act(self, change, who, verb):
        return self.send(who, f"/api/proposals/{change.id}/{verb}")

    def approve(self, change, who):
        if not self._act(change, who, "approve"):
            return
        change.review.check_approval_by(who)
        change.review.is_open = False
        if change.id in change.writes:
            self.owed.append(change)
            return
        for path, content in change.writes.items():
            self.allow(path, content, "action: files written", partial(self._check_files, change))

    def _check_files(self, change):
        assert {path: self.live.get(path) for path in change.writes} == change.seen, "the reviewer saw another diff"
        assert change.writes.items() <= self.read_live().items(), "only some of its files were written"

    def after_jobs(self):
        for change in self.owed:
            self.allow(change.id, change.writes[change.id], "action: carried out")

    def reject(self, change, who):
        change.review.is_open &= not self._act(change, who, "reject")

    def withdraw(self, change, who):
        change.review.is_open &= not self._act(change, who, "withdraw")

    def roll_back(self, change, who):
        if self._act(change, who, "rollback"):
            assert RANKS[who] >= RANKS["reviewer"]
            for path, content in change.seen.items():
                self.allow(path, content, "action: rolled back")

    def retry(self, change, who):
        self._act(change, who, "retry")
