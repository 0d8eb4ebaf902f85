"""Auditing whole libraries: a check for each binding. See docs/audit.md."""
