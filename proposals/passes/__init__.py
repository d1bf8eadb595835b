"""Improvement passes: Pawl drafts a change on one half of a test set and proves it on the other."""
