"""A Symbol that hides an ordinary value, so that formulas and kernels run their definitions."""

import operator

from hahmo.numeric import Symbol, exp, ln, sqrt


class Opaque(Symbol):
    def __init__(self, value):
        self.value = value

    def sqrt(self):
        return Opaque(sqrt(self.value))

    def ln(self):
        return Opaque(ln(self.value))

    def exp(self):
        return Opaque(exp(self.value))

    def __neg__(self):
        return Opaque(-self.value)

    def __abs__(self):
        return Opaque(abs(self.value))


def _method(function, wrap, reflected=False):
    def method(self, other):
        assert not isinstance(other, float), "a float got into a formula"
        operands = self.value, other.value if isinstance(other, Opaque) else other
        return wrap(function(*(reversed(operands) if reflected else operands)))

    return method


for _name in ("add", "sub", "mul", "truediv", "pow"):
    setattr(Opaque, f"__{_name}__", _method(getattr(operator, _name), Opaque))
    setattr(Opaque, f"__r{_name}__", _method(getattr(operator, _name), Opaque, reflected=True))
for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(Opaque, f"__{_name}__", _method(getattr(operator, _name), bool))
