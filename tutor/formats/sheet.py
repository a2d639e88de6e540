"""The one reader: from a file as a person or a program saved it to a header and rows of cells."""

import codecs
import csv
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tutor.core.effort import checkpoint
from tutor.core.errors import InputError
from tutor.core.notation import listed, plain, plural

LARGEST_FILE = 20_000_000

_COMMENT = re.compile(r"#(?![,;\t]|N/A|DIV/0!|NAME\?|(?:VALUE|REF|NUM|NULL)!|#+[,;\t])|//|%|```")
"""A spreadsheet's errors also begin with #, and must be reported rather than skipped."""
_RULE = re.compile(r"[-+=|:\s]*-{3,}[-+=|:\s]*")
_PAIR = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_PAIRS_ONLY = re.compile(rf"[\[{{]?(?:\s*{_PAIR.pattern}\s*[,;]?)+\s*[\]}}]?")
_NAMED_PAIR = re.compile(r"^(\w+)\s*[=:]?\s*\((.*,.*)\)\s*$")
_LOOSE_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9])")
_INDEX_HEADINGS = {"", "unnamed: 0", "index", "id", "name", "round", "row", "point", "hypothesis", "example", "#"}

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


@dataclass(frozen=True)
class Sheet:
    header: list[str] | None
    rows: list[list[str]]
    lines: list[int]
    """The line of the file that each row came from."""
    names: list[str] | None
    """The index or name column, which is no longer among the cells."""
    delimiter: str

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def label_column(self) -> int | None:
        found = [i for i, heading in enumerate(self.header or ()) if heading.lower() in ("label", "labels")]
        if len(found) > 1:
            raise InputError(f"Columns {listed(str(i + 1) for i in found)} are each headed “label”. Keep one.")
        return found[0] if found else None


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with one spelling of each line end and accent."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {plain(str(path), 200)}: {getattr(error, 'strerror', error)}.") from error
    if len(data) > LARGEST_FILE:
        raise InputError(f"{plain(path.name)} is larger than {LARGEST_FILE // 10**6} MB, which is the limit.")
    try:  # Detection libraries take a short UTF-8 file with one minus sign for Windows-1252.
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{plain(path.name)} is not a text file. From a spreadsheet, save it as CSV.")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_sheet(text: str, is_data: Callable[[Sequence[str]], bool], decimal_commas: bool = False) -> Sheet:
    """The table in the text. `is_data` tells a row of values from a header or a title.

    With `decimal_commas`, a comma between digits is never taken to part two cells.
    """
    numbered, delimiter, remark = _content(text)
    if not numbered:
        raise InputError("There is no table here: every line is empty or a comment.")
    delimiter = delimiter or _delimiter([line for _, line in numbered[-20:]], decimal_commas)
    table = [(n, cells) for n, line in numbered if any(cells := _cells(n, line, delimiter))]
    if not table:
        raise InputError("There is no table here: every cell is empty.")
    start = _first_data_row(table, is_data, delimiter)
    above, body = table[:start], table[start:]
    lines, rows = [n for n, _ in body], [cells for _, cells in body]
    header = _header(above, rows, delimiter)
    if not header and remark and "label" in remark.lower():  # NumPy writes its header as a comment.
        header = _header([(0, _cells(0, remark, delimiter))], rows, delimiter, strict=False)
    width = len(header) if header else len(rows[0])
    for n, row in zip(lines, rows, strict=True):
        if len(row) < width or any(row[width:]):
            like = "the header has" if header else f"line {lines[0]} has"
            raise InputError(
                f"Line {n} has {plural(len(row), 'value')}, but {like} {width}. Give every row the same number."
            )
    used = [i for i in range(width) if (header and header[i]) or any(row[i] for row in rows)]
    if len(used) < max(map(len, rows)):
        header, rows = header and [header[i] for i in used], [[row[i] for i in used] for row in rows]
    headings = [heading.lower() for heading in header or ()]
    if len(headings) > 1 and (headings[0] in _INDEX_HEADINGS or "name" in headings):
        at = 0 if headings[0] in _INDEX_HEADINGS else headings.index("name")
        header, *kept = (row[:at] + row[at + 1 :] for row in (header or [], *rows))
        return Sheet(header, kept, lines, [row[at] for row in rows], delimiter)
    return Sheet(header, rows, lines, None, delimiter)


def _content(text: str) -> tuple[list[tuple[int, str]], str, str]:
    """The numbered lines that hold something, any delimiter that Excel announces, and the last opening comment."""
    numbered: list[tuple[int, str]] = []
    delimiter = remark = ""
    for n, raw in enumerate(text.replace("\ufeff", "").replace("\u00a0", " ").splitlines(), 1):
        if not n % 4096:
            checkpoint(f"reading line {n}")
        raw = re.sub(r"(?<=\S)\s+#\s.*", "", raw) if "#" in raw else raw
        line = raw.strip()
        if not numbered and (announced := re.fullmatch(r'"?sep=(.)"?', raw.strip(" "), re.IGNORECASE)):
            delimiter = announced[1]
        elif _COMMENT.match(line):
            remark = remark if numbered else line.lstrip("#/% ")
        elif line[:1] in ("(", "[", "{") and _PAIRS_ONLY.fullmatch(line):
            numbered += [(n, pair) for pair in _PAIR.findall(line)]
        elif line and not _RULE.fullmatch(line):
            numbered.append((n, _NAMED_PAIR.sub(r"\1,\2", raw) if ")" in raw else raw))
    return numbered, delimiter, remark


def _delimiter(lines: list[str], decimal_commas: bool) -> str:
    """Judged from the last lines, since titles come first. A space stands for any run of blanks."""
    bare = [re.sub(r'"[^"]*"', "q", line).strip(" ") for line in lines]
    for mark in "\t;|,":
        having = [line for line in bare if mark in line.strip()]
        if 2 * len(having) > len(bare) or mark in bare[-1].strip().rstrip(";"):
            spaced = decimal_commas or all(" " in line for line in having)
            return (
                " "
                if mark == "," and spaced and not any(map(_LOOSE_COMMA.search, having)) and _numeric(having)
                else mark
            )
    return " "


def _numeric(lines: list[str]) -> bool:
    return all(re.fullmatch(r"[-+−0-9,.eE/\s]+", line) for line in lines)


def _cells(n: int, line: str, delimiter: str) -> list[str]:
    if not n % 4096:
        checkpoint(f"splitting line {n}")
    if delimiter == " ":
        line = " ".join(line.split())
    elif delimiter == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)] if re.search(r"\s", line) else line.split(delimiter)
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"Line {n} cannot be split into cells: {error}.") from error


def _first_data_row(table: list[Row], is_data: Callable[[Sequence[str]], bool], delimiter: str) -> int:
    """Once a header has been met, whatever follows is data, so a faulty first row is reported and never dropped."""
    for i, (_, cells) in enumerate(table):
        if i and _heads(table[i - 1], table[i], delimiter):
            return i
        if is_data(cells) and not _is_title(table[i : i + 4], is_data) and not _is_numbering(cells, table[i + 1 :]):
            return i
    n, cells = table[-1]
    raise InputError(f"No row of values was found. Line {n} holds “{plain(' '.join(cells))}”.")


def _heads(above: Row, below: Row, delimiter: str) -> bool:
    """Whether a line of words is surely the header of the next, and not a title that happens to be as wide."""
    (n, words), (m, cells) = above, below
    if len(words) != len(cells) or sum(map(bool, words)) < 2:
        return False
    terse = all(len(word) <= 2 if delimiter == " " else " " not in word for word in words)
    return "label" in map(str.lower, words) or (terse and m == n + 1 and len(words[0]) <= 4)


def _is_title(rows: list[Row], is_data: Callable[[Sequence[str]], bool]) -> bool:
    """`Homework 3` looks like a named row, but a gap or a header follows it, and the rows below have no names."""
    (n, cells), *rest = rows
    if not rest or is_data(cells[:1]) or not re.match(r"[^\W\d]{4}", cells[0]):
        return False
    apart = rest[0][0] > n + 1 or not is_data(rest[0][1]) or len(cells) != len(rest[0][1])
    return apart and not all(is_data(row) and not is_data(row[:1]) for _, row in rest)


def _is_numbering(cells: list[str], rest: list[Row]) -> bool:
    """A header that only numbers the columns, over an index column, as pandas writes by default."""
    numberings = ([str(i + start) for i in range(len(cells) - 1)] for start in (0, 1))
    return bool(rest and rest[0][1][0]) and not cells[0] and cells[1:] in numberings


def _header(above: list[Row], rows: list[list[str]], delimiter: str, strict: bool = True) -> list[str] | None:
    """The line just above the data, if it is as wide. Lines above that are titles."""
    if not above:
        return None
    n, cells = above[-1]
    width, filled = max(i + 1 for i, cell in enumerate(rows[0]) if cell), sum(map(bool, cells))
    if (
        len(cells) == len(rows[0]) - 1
        and all(row[0] == str(i) for i, row in enumerate(rows, 1))
        and (filled > 1 or delimiter != ",")
    ):
        return ["", *cells]  # R numbers the rows and leaves that column without a heading.
    if (
        len(cells) >= width
        and not any(cells[len(rows[0]) :])
        and (filled > 1 or sum(map(bool, rows[0])) == 1 or not cells[0])
    ):
        return cells[: len(rows[0])]
    # Words of another width are a title, unless they are plainly a header that does not fit.
    headings = (delimiter != " " or "label" in map(str.lower, cells)) and all(len(cell.split()) <= 1 for cell in cells)
    if strict and filled > 1 and headings:
        raise InputError(
            f"Line {n} has {plural(len(cells), 'heading')}, but the row below has {plural(len(rows[0]), 'value')}."
        )
    return None
