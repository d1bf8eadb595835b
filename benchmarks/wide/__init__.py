"""Every route, page and command, on a tenant of a usual size and on one ten times as large."""
