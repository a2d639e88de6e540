"""The one reader: from a file as a person or a program saved it to a header and rows of cells."""

import codecs
import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tutor.core.errors import InputError
from tutor.core.notation import listed, plain, plural

LARGEST_FILE = 20_000_000

_COMMENT = ("#", "//", "%")
_RULE = re.compile(r"[-+=|:\s]*-{3,}[-+=|:\s]*")
_PAIR = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_PAIRS_ONLY = re.compile(rf"[\[{{]?(?:\s*{_PAIR.pattern}\s*[,;]?)+\s*[\]}}]?")
_LOOSE_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9])")
_INDEX_HEADINGS = {"", "unnamed: 0", "index", "id", "name", "round", "row", "point", "hypothesis", "example", "#"}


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
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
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
    return text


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
    start = _first_data_row(table, is_data)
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
    if header and len(header) > 1 and header[0].lower() in _INDEX_HEADINGS:
        return Sheet(header[1:], [row[1:] for row in rows], lines, [row[0] for row in rows], delimiter)
    return Sheet(header, rows, lines, None, delimiter)


def _content(text: str) -> tuple[list[tuple[int, str]], str, str]:
    """The numbered lines that hold something, any delimiter that Excel announces, and the last opening comment."""
    numbered: list[tuple[int, str]] = []
    delimiter = remark = ""
    for n, raw in enumerate(text.replace("\ufeff", "").replace("\u00a0", " ").splitlines(), 1):
        line = raw.strip()
        if not numbered and (announced := re.fullmatch(r'"?sep=(.)"?', raw.strip(" "), re.IGNORECASE)):
            delimiter = announced[1]
        elif line.startswith(_COMMENT) and not re.match(r"#[,;\t]", line):
            remark = remark if numbered else line.lstrip("#/% ")
        elif line[:1] in ("(", "[", "{") and _PAIRS_ONLY.fullmatch(line):
            numbered += [(n, pair) for pair in _PAIR.findall(line)]
        elif line and not _RULE.fullmatch(line):
            bare = re.sub(r"\s+#\s.*", "", raw) if "#" in raw else raw
            numbered.append((n, re.sub(r"^(\w+)\s*[=:]?\s*\((.*,.*)\)\s*$", r"\1,\2", bare) if ")" in bare else bare))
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


def _first_data_row(table: list[tuple[int, list[str]]], is_data: Callable[[Sequence[str]], bool]) -> int:
    width = len(table[-1][1])
    for i, (n, cells) in enumerate(table):
        following = table[i + 1] if i + 1 < len(table) else None
        # "Homework 3" looks like data. It is a title if it opens with a word and a gap or a header follows it.
        apart = following is not None and (following[0] > n + 1 or not is_data(following[1]) or len(cells) != width)
        title = (
            apart
            and re.fullmatch(r"[^\W\d]{4,}:?", cells[0])
            and not is_data(cells[:1])
            and not _like(table[i + 1 :], is_data)
        )
        numbered_header = (
            not cells[0] and cells[1:] == list(map(str, range(len(cells) - 1))) and following and following[1][0]
        )
        if is_data(cells) and not title and not numbered_header:
            return i
    n, cells = table[-1]
    raise InputError(f"No row of values was found. Line {n} holds “{plain(' '.join(cells))}”.")


def _like(rest: list[tuple[int, list[str]]], is_data: Callable[[Sequence[str]], bool]) -> bool:
    """Whether the rows that follow also open with a name, so that a row which does is one of them."""
    return all(is_data(cells) and not is_data(cells[:1]) for _, cells in rest[:3])


def _header(
    above: list[tuple[int, list[str]]], rows: list[list[str]], delimiter: str, strict: bool = True
) -> list[str] | None:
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
