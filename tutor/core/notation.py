"""Numbers, names and lists as the tutor writes them."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def superscript(n: int) -> str:
    return str(n).translate(_RAISED)


def subscript(n: int) -> str:
    return str(n).translate(_LOWERED)


def number(value: Fraction | int) -> str:
    """The exact value: a decimal where one is exact and short, or else a fraction."""
    sign, size = "−" if value < 0 else "", abs(Fraction(value))
    if size.denominator == 1:
        return f"{sign}{size}"
    for places in range(1, 21):
        if (scaled := size * 10**places).denominator == 1:
            if places > 4 and len(str(size)) < places + 2:
                break
            whole, part = divmod(scaled.numerator, 10**places)
            return f"{sign}{whole}.{part:0{places}}"
    return f"{sign}{size}"


def rounded(value: float, digits: int = 3) -> str:
    """A real number to so many significant digits, keeping every digit before the point."""
    if value and not 1e-4 <= abs(value) < 1e9:
        return ("−" if value < 0 else "") + from_log10(math.log10(abs(value)), digits)
    text = f"{value:.0f}" if abs(value) >= 10**digits - 1 else f"{value:.{digits}g}"
    return text.replace("-", "−")


def from_log10(logarithm: float, digits: int = 3) -> str:
    """A positive number of any size, given by its logarithm, rounded."""
    if -3.99 <= logarithm < 8.99:
        return rounded(10**logarithm, digits)
    exponent = math.floor(logarithm)
    mantissa = round(10 ** (logarithm - exponent), digits - 1)
    if mantissa >= 10:
        mantissa, exponent = 1, exponent + 1
    return f"{mantissa:g}×10{superscript(exponent)}"


def count(n: int | float) -> str:
    """A count of any size: in full while short, then as a power of 2 or rounded."""
    if isinstance(n, float):
        return "∞"
    if n < 10**12:
        return f"{n:,}".replace(",", " ") if n >= 10_000 else str(n)
    if n.bit_count() == 1:
        return f"2{superscript(n.bit_length() - 1)}"
    return f"about {from_log10(math.log10(n))}"


def plural(n: int, noun: str, nouns: str = "") -> str:
    """'1 point', '2 points'."""
    return f"{count(n)} {noun if n == 1 else nouns or noun + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """'A', 'A and B', 'A, B and C'."""
    *head, tail = list(words) or ["nothing"]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def coordinates(point: Sequence[Fraction]) -> str:
    """'3' on the line, '(1, 2)' elsewhere."""
    return number(point[0]) if len(point) == 1 else f"({', '.join(map(number, point))})"


def point_name(index: int) -> str:
    """A to Z, then P27 and on."""
    return chr(ord("A") + index) if index < 26 else f"P{index + 1}"


def axis_name(axis: int, dimension: int) -> str:
    """x, y and z, or x₁, x₂, … in more dimensions."""
    return "xyz"[axis] if dimension <= 3 else f"x{subscript(axis + 1)}"


def signs(mask: int, size: int) -> str:
    """A labeling as + and −, with the first point first."""
    return "".join("+" if mask >> i & 1 else "−" for i in range(size))


def plain(text: str, longest: int = 60) -> str:
    """Someone's text made fit for one line: no control characters, and cut short if long."""
    shown = "".join(c if c.isprintable() else " " for c in text[: longest + 1])
    return shown if len(shown) <= longest else shown[: longest - 1] + "…"
