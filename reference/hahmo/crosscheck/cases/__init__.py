"""The cases of a check: generated ones, and those cut from a user's table."""
