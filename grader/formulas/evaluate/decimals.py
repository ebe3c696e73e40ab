"""The commonest part of an mpmath context, on Python's decimals. They are many times as fast."""

import decimal
import math
from decimal import Decimal

_BITS = math.log2(10)
_TRAPS = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow, decimal.Underflow]


class Decimals:
    """Real numbers only. Whatever else is asked for raises `ArithmeticError`, and is then left to mpmath."""

    mpf = Decimal
    sqrt, exp, log = map(staticmethod, (Decimal.sqrt, Decimal.exp, Decimal.ln))

    def __init__(self, digits: int) -> None:
        self.dps = digits
        self.context = decimal.Context(digits + 1, decimal.ROUND_HALF_EVEN, -99_999, 99_999, traps=_TRAPS)

    def __getattr__(self, name: str) -> None:
        raise ArithmeticError(f"decimals have no {name}")

    @property
    def e(self) -> Decimal:
        return Decimal(1).exp()

    # `np.diag` fills an array with plain zeros.
    def isfinite(self, value: Decimal | int) -> bool:
        return Decimal(value).is_finite()

    def mag(self, value: Decimal | int) -> int:
        return int((Decimal(value).adjusted() + 1) * _BITS)

    def isint(self, value: Decimal | int) -> bool:
        return value == Decimal(value).to_integral_value()

    def sign(self, value: Decimal | int) -> Decimal:
        return Decimal(value).compare(0)

    def sigmoid(self, value: Decimal) -> Decimal:
        return 1 / (1 + Decimal.exp(-value))

    def tanh(self, value: Decimal) -> Decimal:
        """Near 0 the subtraction loses as many digits as the value has zeros."""
        with decimal.localcontext() as finer:
            if Decimal.adjusted(value) < -finer.prec:
                return value
            finer.prec += max(-value.adjusted(), 0) + 2
            return 2 * self.sigmoid(2 * value) - 1
