"""Reads the files people bring, one record at a time. Nothing here imports Django or runs what a file holds."""
