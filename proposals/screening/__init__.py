"""Checks on the content of a proposal. Nothing here imports Django."""
