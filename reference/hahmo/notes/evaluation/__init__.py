"""Chapter 7: testing classifiers."""

from hahmo.notes.evaluation.confusion import confusion_matrix, error_rate
from hahmo.notes.evaluation.testing import holdout, leave_one_out, resubstitution

__all__ = ["confusion_matrix", "error_rate", "holdout", "leave_one_out", "resubstitution"]
