from hahmo.laws.test_laws import test_law

__all__ = ["test_law"]
