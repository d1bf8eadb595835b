"""Calls to agents and models. Asynchronous, and free of Django."""
