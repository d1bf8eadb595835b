"""Replaying cases: within concurrency limits, paying for each call once, in pieces that survive a crash."""
