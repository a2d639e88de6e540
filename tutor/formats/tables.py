"""The four kinds of table that people bring: points, a finite class, expert advice and examples."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction

from tutor.core.bits import spell, unspell
from tutor.core.errors import InputError
from tutor.core.generalization.sample import MOST_FEATURES, Sample
from tutor.core.geometry import MOST_DIGITS, Points
from tutor.core.notation import number, plain
from tutor.core.online.advice import Advice
from tutor.core.online.find_s import Examples
from tutor.core.table import Table
from tutor.formats.sheet import Sheet, read_sheet

MOST_POINTS = 1000

_LABELS = dict.fromkeys(("1", "+1", "+", "yes", "y", "true", "t", "positive", "pos"), "1")
_LABELS |= dict.fromkeys(("0", "-1", "-", "no", "n", "false", "f", "negative", "neg"), "0")
_MINUS = str.maketrans("−–—", "---")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+/[0-9]+|(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?)")
_MISSING = ("", "?", "na", "nan", "n/a")


def read_number(cell: str) -> Fraction | None:
    """An integer, a decimal with a point or a comma, or a fraction."""
    text = cell.translate(_MINUS)
    if len(text) > 100 or not _NUMBER.fullmatch(text) or re.search("/0+$", text):
        return None
    if re.fullmatch(r"-?[0-9]\.[0-9]{18}e[-+][0-9]{2}", text) and f"{float(text):.18e}" == text:
        text = repr(float(text))  # NumPy writes 0.1 as 1.000000000000000056e-01, which would bend a straight line.
    return Fraction(text.replace(",", "."))


def read_label(cell: str) -> str | None:
    """'1' or '0', from any of the usual spellings."""
    if word := _LABELS.get(cell.translate(_MINUS).lower()):
        return word
    value = read_number(cell)
    return None if value is None else _LABELS.get(str(value))


def read_points(text: str, dimension: int | None = None) -> tuple[Points, int | None]:
    """The points, and their labeling if a column is headed `label`. `dimension` settles what `0,5` means."""

    def is_data(cells: Sequence[str]) -> bool:
        return any(read_number(cell) is not None or cell.lower() in ("nan", "inf", "-inf") for cell in cells)

    sheet = read_sheet(text, is_data)
    if dimension == 1 and _may_be_decimal_commas(sheet):
        single = read_sheet(text, is_data, decimal_commas=True)
        if not single.header:
            a, b = sheet.rows[0]
            raise InputError(
                f"Line {sheet.lines[0]} could be the point ({a}, {b}) or the number {a}.{b}. "
                "This class takes points on "
                "the line: write decimals with a point, or put the heading x above them."
            )
        sheet = single
    sheet = _without_names(sheet, lambda cell: not is_data([cell]))
    if len(sheet.rows) > MOST_POINTS:
        raise InputError(f"There are {len(sheet.rows)} points here, and no class takes more than 100.")
    column = sheet.label_column()
    axes = [i for i in range(sheet.width) if i != column]
    if not axes:
        raise InputError("There is a label column but no coordinates.")
    points = tuple(
        tuple(_coordinate(row[i], n, sheet) for i in axes) for n, row in zip(sheet.lines, sheet.rows, strict=True)
    )
    if column is None or all(row[column].lower() in _MISSING for row in sheet.rows):
        return points, None
    return points, unspell("".join(_bits([[row[column]] for row in sheet.rows], sheet.lines)))


def read_advice(text: str) -> Advice:
    """A round to a row: each expert's prediction, then the label."""
    sheet = _sheet_of_labels(text)
    if sheet.width < 2:
        raise InputError(
            f"Line {sheet.lines[0]} has one value. A round needs each expert's prediction and then the label."
        )
    column = _label_or_last(sheet)
    rows = _bits(sheet.rows, sheet.lines)
    names = sheet.header or [""] * sheet.width
    experts = tuple(plain(name) or f"e{i + 1}" for i, name in enumerate(names[:column] + names[column + 1 :]))
    votes = tuple(unspell(row[:column] + row[column + 1 :]) for row in rows)
    return Advice(experts, votes, tuple(int(row[column]) for row in rows))


def read_class(text: str) -> Table:
    """A hypothesis to a row: an optional name, then its label for each instance."""
    sheet = _sheet_of_labels(text)
    instances = [plain(name) or f"x{i + 1}" for i, name in enumerate(sheet.header or [""] * sheet.width)]
    names = [plain(name) or f"h{i + 1}" for i, name in enumerate(sheet.names or ())]
    return Table.of(instances, map(unspell, _bits(sheet.rows, sheet.lines)), names)


def read_examples(text: str) -> Examples:
    """An example to a row: its attributes, then the label, which may be `?` or empty."""

    def is_data(cells: Sequence[str]) -> bool:
        named = "label" in map(str.lower, cells)
        return not named and any(cell == "?" or (read_label(cell) and cell.lower() not in "yntf") for cell in cells)

    try:
        sheet = read_sheet(text, is_data)
    except InputError:  # Labels written as single letters look like headings such as `y`, so they are tried second.
        sheet = read_sheet(text, lambda cells: "label" not in map(str.lower, cells) and bool(read_label(cells[-1])))
    if sheet.width < 2:
        raise InputError(f"Line {sheet.lines[0]} has one value. An example needs its attributes and then the label.")
    column = _label_or_last(sheet)
    cells = list(zip(*sheet.rows, strict=True))
    given = cells.pop(column)
    known = [(n, cell) for n, cell in zip(sheet.lines, given, strict=True) if cell.lower() not in _MISSING]
    bits = iter(_bits([[cell] for _, cell in known], [n for n, _ in known]))
    labels = [None if cell.lower() in _MISSING else int(next(bits)) for cell in given]
    names = [name for i, name in enumerate(sheet.header or [""] * sheet.width) if i != column]
    attributes = tuple(plain(name) or f"x{i + 1}" for i, name in enumerate(names))
    columns = [_attribute(name, values, sheet.lines) for name, values in zip(attributes, cells, strict=True)]
    return Examples(attributes, tuple(zip(*columns, strict=True)), tuple(labels))


def as_sample(examples: Examples) -> Sample:
    """Numbers scaled to run from 0 to 1, and named values as bits."""
    if None in examples.labels:
        raise InputError(f"Example {examples.labels.index(None) + 1} has no label, and this lab needs them all.")
    columns: list[list[float]] = []
    for name, cells in zip(examples.attributes, zip(*examples.rows, strict=True), strict=True):
        numbers = {cell: read_number(cell) for cell in dict.fromkeys(cells)}
        known = {cell: x for cell, x in numbers.items() if x is not None}
        if len(known) == len(numbers):
            low, high = min(known.values()), max(known.values())
            columns.append([float((known[cell] - low) / (high - low or 1)) for cell in cells])
        elif known:
            word = next(cell for cell in numbers if cell not in known)
            raise InputError(
                f"Example {cells.index(word) + 1} has “{plain(word)}” under {name}, where others have numbers."
            )
        else:
            columns += [
                [float(cell == value) for cell in cells]
                for value in list(numbers)[len(numbers) == 2 : MOST_FEATURES + 1]
            ]
    return Sample(tuple(zip(*columns, strict=True)), tuple(label or 0 for label in examples.labels))


def points_text(points: Points) -> str:
    return "".join(", ".join(map(number, point)).replace("−", "-") + "\n" for point in points)


def advice_text(advice: Advice) -> str:
    rounds = (
        [*spell(votes, len(advice.experts)), str(y)] for votes, y in zip(advice.votes, advice.labels, strict=True)
    )
    return _written([*advice.experts, "label"], rounds)


def class_text(table: Table) -> str:
    rows = ([table.name(i), *spell(row, len(table.instances))] for i, row in enumerate(table.rows))
    return _written(["name", *table.instances], rows)


def examples_text(examples: Examples) -> str:
    rows = ([*row, "?" if y is None else str(y)] for row, y in zip(examples.rows, examples.labels, strict=True))
    return _written([*examples.attributes, "label"], rows)


def _written(header: list[str], rows: Iterable[list[str]]) -> str:
    """CSV with its columns lined up, for editing by hand."""
    table = [[_quoted(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "".join(
        " ".join(f"{cell},".ljust(w + 1) for cell, w in zip(row, widths, strict=True)).rstrip()[:-1] + "\n"
        for row in table
    )


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if re.search(r'[,;|"#%()\[\]]|//', cell) else cell


def _sheet_of_labels(text: str) -> Sheet:
    sheet = read_sheet(text, _has_labels)
    return _without_names(sheet, lambda cell: read_label(cell) is None and read_number(cell) is None)


def _has_labels(cells: Sequence[str]) -> bool:
    """Whether a line is data, given that a header may hold a `y`, or number its columns 1, 2, 3."""
    numbering = len(cells) > 2 and list(cells) in ([str(i + start) for i in range(len(cells))] for start in (0, 1))
    if numbering or cells[0].lower() in ("name", "hypothesis") or "label" in map(str.lower, cells):
        return False
    labels = [cell for cell in cells[:20] if read_label(cell)]
    return len(labels) == len(cells[:20]) or any(len(cell) > 1 or not cell.isalpha() for cell in labels)


def _label_or_last(sheet: Sheet) -> int:
    column = sheet.label_column()
    return sheet.width - 1 if column is None else column


def _without_names(sheet: Sheet, is_name: Callable[[str], bool]) -> Sheet:
    """The sheet with a first column of names, whatever its heading, set aside."""
    if sheet.names or sheet.width < 2 or sheet.label_column() == 0 or not all(is_name(row[0]) for row in sheet.rows):
        return sheet
    names = [row[0] for row in sheet.rows]
    if len(names) == 1 and sheet.header:  # One row cannot show that a word is a name and not a slip.
        return sheet
    return Sheet(
        sheet.header and sheet.header[1:], [row[1:] for row in sheet.rows], sheet.lines, names, sheet.delimiter
    )


def _may_be_decimal_commas(sheet: Sheet) -> bool:
    return (
        sheet.delimiter == "," and sheet.width == 2 and not sheet.header and all(row[1].isdigit() for row in sheet.rows)
    )


def _coordinate(cell: str, line: int, sheet: Sheet) -> Fraction:
    value = read_number(cell)
    if value is None:
        found = f"“{plain(cell)}” is not a number" if cell else "a coordinate is missing"
        raise InputError(f"Line {line}: {found}. Write coordinates as 2, -0.5 or 1/3.")
    if sheet.delimiter != ";" and re.fullmatch(r"[-−]?[1-9][0-9]{0,2},[0-9]{3}", cell):
        raise InputError(
            f"Line {line}: “{cell}” could be {cell.replace(',', '')} or "
            f"{cell.replace(',', '.')}. Write the one you mean."
        )
    if max(abs(value.numerator), value.denominator) >= 10**MOST_DIGITS:
        raise InputError(f"Line {line}: “{plain(cell)}” needs more than {MOST_DIGITS} digits, which is the limit.")
    return value


def _bits(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> list[str]:
    """Each row as a string of 0s and 1s."""
    meaning = {cell: read_label(cell) for cell in set().union(*rows)}

    def where(suspects: set[str]) -> tuple[int, str]:
        return next((n, cell) for n, row in zip(lines, rows, strict=True) for cell in row if cell in suspects)

    if odd := {cell for cell, label in meaning.items() if label is None}:
        line, cell = where(odd)
        found = f"“{plain(cell)}” is not a label" if cell else "a value is missing"
        raise InputError(f"Line {line}: {found}. Use 1/0, +1/-1, +/-, yes/no or true/false.")
    if minuses := _rivals_of_zero(meaning):
        line, cell = where(minuses)
        raise InputError(
            f"Line {line} has {cell}, and 0 appears too. Either could be the negative label: use just one."
        )
    digit = {cell: label or "" for cell, label in meaning.items()}
    return ["".join(map(digit.__getitem__, row)) for row in rows]


def _rivals_of_zero(cells: Collection[str]) -> set[str]:
    """Any - or -1 that stands beside a 0. It may mean "negative" too, but more likely "unknown"."""
    minuses = {cell for cell in cells if cell.translate(_MINUS) == "-" or read_number(cell) == -1}
    return minuses if any(read_number(cell) == 0 for cell in cells) else set()


def _attribute(name: str, values: Sequence[str], lines: Sequence[int]) -> list[str]:
    """One column's values, with each spelled as it first was, whatever its case. Bits become 1 and 0."""
    spellings: dict[str, str] = {}
    for value in dict.fromkeys(values):
        if value in ("", "?"):
            raise InputError(f"Line {lines[values.index(value)]}: the value of {name} is missing. Only a label may be.")
        spellings.setdefault(value.casefold(), plain(value, 200))
    bits = {
        key: read_label(key)
        for key in spellings
        if key in ("true", "false", "+", "-", "−") or read_number(key) is not None
    }
    if len(bits) == len(spellings) and None not in bits.values() and not _rivals_of_zero(bits):
        spellings = {key: bit or "" for key, bit in bits.items()}
    return [spellings[value.casefold()] for value in values]
