"""What a pass should do next, given what it has measured. No Django, and no memory between steps."""
