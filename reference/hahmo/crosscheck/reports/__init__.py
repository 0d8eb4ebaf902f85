"""What a check found: as objects, as text, as CSV and as JUnit XML."""
