"""Finding how a subject wants to be called."""
