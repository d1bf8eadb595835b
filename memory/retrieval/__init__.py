"""Embedding and ranking. Nothing here imports Django."""
