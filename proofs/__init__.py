"""Proofs of the theorems of the notes, carried out on the shipped code. See README.md."""
