"""Chapter 2: pattern recognition systems."""

from hahmo.notes.systems.stages import Recognition, recognition_system

__all__ = ["Recognition", "recognition_system"]
