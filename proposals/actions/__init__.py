"""Actions: files, scripts and the kinds that a tenant defines."""
