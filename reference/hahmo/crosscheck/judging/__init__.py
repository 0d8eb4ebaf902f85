"""What rounding can explain, and what it cannot."""
