"""The claims of chapter 3."""
