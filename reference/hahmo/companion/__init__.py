"""The inventory of the notes, and what is generated from it."""
