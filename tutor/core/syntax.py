"""The one grammar for typed mathematics. It builds a tree and computes nothing."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NoReturn

from tutor.core.errors import InputError
from tutor.core.notation import plain

LONGEST = 2000
DEEPEST = 40


@dataclass(frozen=True)
class Number:
    value: Fraction


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Quoted:
    text: str


@dataclass(frozen=True)
class Call:
    """A function or an operator, applied. Operators go by their sign; `neg`, `%`, `!` and `list` are calls too."""

    name: str
    arguments: tuple["Node", ...]


Node = Number | Name | Quoted | Call


@dataclass(frozen=True)
class Vocabulary:
    """The names an expression may use. Students and exercise files differ only in this."""

    values: Collection[str] = ()
    functions: Mapping[str, int | None] = field(default_factory=dict)
    """How many arguments each takes, or None for any number."""
    author: bool = False
    """Exercise files may also write lists, quoted text and comparisons, and their names keep their case."""


def parse(text: str, vocabulary: Vocabulary) -> Node:
    """The tree of an expression, or an InputError that points at the trouble."""
    if len(text) > LONGEST:
        raise InputError(f"That is too long: an expression may have {LONGEST} characters.")
    if not text.strip():
        raise InputError("There is nothing to read: type a number or an expression.")
    parser = _Parser(text, vocabulary)
    tree = parser.expression()
    if parser.peek():
        parser.fail("there is a ) with no (" if parser.peek() == ")" else f"“{plain(parser.peek())}” does not fit here")
    return tree


# One character for one, so that positions in messages stay true. Unicode normalization would turn 2¹⁰ into 210.
_SAME = str.maketrans("−–×·⋅∗÷⁄₀₁₂₃₄₅₆₇₈₉\u00a0\u2009\u202f{}", "--****//0123456789   ()")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿᵏᵐᵈ", "0123456789-+nkmd")
_SUPERSCRIPT = re.compile("[⁻⁺]?(?:[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[ⁿᵏᵐᵈ])")
_NUMBER = re.compile(r"([0-9]{1,3}(?: [0-9]{3})+(?![0-9])(?:\.[0-9]+)?|[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([-+]?[0-9]+))?")
_WITH_COMMAS = re.compile(r"([0-9]+(?:,[0-9]+)+(?:\.[0-9]+)?)(?:[eE]([-+]?[0-9]+))?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_WORD = re.compile(r"[^\W\d][\w]*")
_SYMBOLS = {"∞": "inf", "π": "pi"}
_VULGAR = {"½": (1, 2), "⅓": (1, 3), "⅔": (2, 3), "¼": (1, 4), "¾": (3, 4), "⅛": (1, 8)}
_BRACKETS = {"⌊": ("⌋", "floor"), "⌈": ("⌉", "ceil")}


class _Parser:
    """Recursive descent straight over the characters, since what a comma means depends on where it stands."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.source, self.text = text, text.translate(_SAME)
        self.vocabulary = vocabulary
        self.at = 0
        self.depth = 0
        self.commas_separate = vocabulary.author

    def fail(self, why: str) -> NoReturn:
        where = "At the end" if self.at >= len(self.text) else f"At character {self.at + 1}"
        raise InputError(f"{where} of “{plain(self.source)}”: {why}" + ("" if why.endswith("?") else "."))

    def peek(self) -> str:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.text[self.at : self.at + 1]

    def take(self, *signs: str) -> str:
        self.peek()
        sign = next((sign for sign in signs if self.text.startswith(sign, self.at)), "")
        self.at += len(sign)
        return sign

    def close(self, bracket: str) -> None:
        if not self.take(bracket):
            if self.peek().isdigit():
                self.fail("put a sign such as * before this number")
            self.fail(f"a closing {bracket} is missing")

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            self.fail(f"this is nested or chained more than {DEEPEST} deep")

    def expression(self) -> Node:
        left = self.sum()
        if self.vocabulary.author and (sign := self.take("<=", ">=", "==", "!=", "<", ">")):
            return Call(sign, (left, self.sum()))
        return left

    def sum(self) -> Node:
        depth, left = self.depth, self.product()
        while sign := self.take("+", "-"):
            self.deeper()
            left = Call(sign, (left, self.product()))
        self.depth = depth
        return left

    def product(self) -> Node:
        depth, left, divided = self.depth, self.signed(), False
        while True:
            if sign := self.take("*", "/") or self.times_letter():
                left, divided = Call(sign, (left, self.signed())), sign == "/"
            elif self.factor_follows():
                if divided:
                    self.fail("is this part of the divisor? Add brackets, as in 1/(2n) or (1/2)n")
                left = Call("*", (left, self.power()))
            else:
                self.depth = depth
                return left
            self.deeper()

    def times_letter(self) -> str:
        """The x of `5 x 10^-2`, where x is not a variable."""
        if "x" not in self.vocabulary.values and re.match(r"[xX]\s*[0-9(.]", self.text[self.at :]):
            self.at += 1
            return "*"
        return ""

    def factor_follows(self) -> bool:
        ahead = self.peek()
        return bool(ahead) and (ahead.isalpha() or ahead in "(√⌊⌈∞")

    def signed(self) -> Node:
        self.deeper()
        sign = self.take("-", "+")
        node = self.signed() if sign else self.power()
        self.depth -= 1
        return Call("neg", (node,)) if sign == "-" else node

    def power(self) -> Node:
        depth, base = self.depth, self.atom()
        while True:
            if raised := _SUPERSCRIPT.match(self.text, self.at):
                self.at = raised.end()
                base = Call("^", (base, parse(raised[0].translate(_RAISED), self.vocabulary)))
            elif self.peek() in ("!", "%") and not self.text.startswith("!=", self.at):
                base = Call(self.take("!", "%"), (base,))
            else:
                break
            self.deeper()
        if self.take("^", "**"):
            base = Call("^", (base, self.signed()))
        self.depth = depth
        return base

    def atom(self) -> Node:
        ahead = self.peek()
        if not ahead:
            self.fail("a number is missing")
        if ahead in "0123456789.":
            return self.number()
        if ahead in _VULGAR:
            return Number(Fraction(*_VULGAR[self.take(ahead)]))
        if self.take("("):
            return self.arguments(")", separate=False)[0]
        if ahead in _BRACKETS and _BRACKETS[ahead][1] in self.vocabulary.functions:
            closing, name = _BRACKETS[self.take(ahead)]
            return Call(name, self.arguments(closing, separate=False))
        if "sqrt" in self.vocabulary.functions and self.take("√"):
            return self.call("sqrt")
        if _SYMBOLS.get(ahead, "") in self.vocabulary.values:
            return Name(_SYMBOLS[self.take(ahead)])
        if self.vocabulary.author and self.take("["):
            return Call("list", () if self.take("]") else self.arguments("]", separate=True))
        if self.vocabulary.author and ahead in "'\"":
            return self.quoted(ahead)
        return self.word()

    def number(self) -> Node:
        match = (not self.commas_separate and _WITH_COMMAS.match(self.text, self.at)) or _NUMBER.match(
            self.text, self.at
        )
        if not match:
            self.fail("a point needs a digit beside it")
        digits, exponent = match[1].replace(" ", ""), int(match[2] or 0)
        if _GROUPED.fullmatch(digits):
            if digits.count(",") == 1 and "." not in digits:
                self.fail(f"do you mean {digits.replace(',', '')} or {digits.replace(',', '.')}?")
            digits = digits.replace(",", "")
        elif digits.count(",") + digits.count(".") > 1:
            self.fail("these commas are neither thousands nor one decimal comma")
        if abs(exponent) > 4000:
            self.fail("that exponent is too large")
        self.at = match.end()
        return Number(Fraction(digits.replace(",", ".")) * Fraction(10) ** exponent)

    def quoted(self, mark: str) -> Node:
        end = self.text.find(mark, self.at + 1)
        if end < 0:
            self.fail(f"the closing {mark} is missing")
        text, self.at = self.source[self.at + 1 : end], end + 1
        return Quoted(text)

    def word(self) -> Node:
        match = _WORD.match(self.text, self.at)
        if not match:
            self.fail(f"“{plain(self.peek())}” is not mathematics that can be read here")
        known = [*self.vocabulary.values, *self.vocabulary.functions]
        if self.vocabulary.author:
            name = match[0] if match[0] in known else ""
        else:  # Names may run together, as in `nk` or `ln20`: take the longest that fits.
            name = max((name for name in known if match[0].lower().startswith(name.lower())), key=len, default="")
        if not name.startswith("log") and match[0].lower().startswith("log") and "ln" in known:
            self.fail("which base? Write ln, log2 or log10")
        if not name:
            self.fail(f"“{plain(match[0])}” is not a number or a name known here")
        if (
            name.startswith("log")
            and self.source[self.at + len(name) - 1 :][:2].isascii()
            and match[0][len(name) :][:1].isdigit()
        ):
            self.fail("where does the base end? Write it as log2(20) or ln(20)")
        self.at += len(name)
        return Name(name) if name in self.vocabulary.values else self.call(name)

    def call(self, name: str) -> Node:
        wanted = self.vocabulary.functions[name]
        if self.take("("):
            arguments = self.arguments(")", separate=wanted != 1)
        elif wanted == 1:
            self.deeper()
            arguments = (self.power(),)
            self.depth -= 1
            if re.match(r"[a-zA-Z](?![a-zA-Z])", self.text[self.at :]) and not self.text[self.at - 1].isspace():
                self.fail(f"is this inside the {name}? Add brackets")
        else:
            self.fail(f"{name} needs brackets around its arguments")
        if wanted not in (None, len(arguments)):
            self.fail(f"{name} takes {wanted} arguments, not {len(arguments)}")
        return Call(name, arguments)

    def arguments(self, closing: str, separate: bool) -> tuple[Node, ...]:
        outer, self.commas_separate = self.commas_separate, separate or self.vocabulary.author
        found = [self.expression()]
        while separate and self.take(",", ";"):
            found.append(self.expression())
        self.commas_separate = outer
        self.close(closing)
        return tuple(found)
