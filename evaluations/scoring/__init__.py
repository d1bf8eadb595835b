"""Scoring and statistics: pure functions from replays to a verdict, with no Django."""
