"""From failures to findings: the cause of each, and its smallest case."""
