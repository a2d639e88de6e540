"""Putting a class or a person's file into a lab."""

from dataclasses import replace
from typing import Any, TypeVar

from tutor.core.bits import alternating, spell
from tutor.core.concepts.base import ConceptClass
from tutor.core.concepts.catalog import concept_class
from tutor.core.concepts.finite import TableClass
from tutor.core.errors import InputError
from tutor.core.geometry import Points
from tutor.core.search import example_points
from tutor.core.table import Table
from tutor.formats import saved
from tutor.formats.experiments import SampleLab
from tutor.formats.labs import AdviceLab, ClassLab, FindSLab, GameLab, Lab, ShatterLab
from tutor.formats.tables import as_sample, read_advice, read_class, read_examples, read_points
from tutor.formats.unlabeled import EmTableLab

L = TypeVar("L", bound=ClassLab)

_AFRESH = ("step", "guesses", "examples", "path", "predictions", "stage", "round", "handles", "note")


def restarted(lab: L, **changes: Any) -> L:
    """The lab with these changes, and with whatever was played in it forgotten."""
    blank: dict[str, Any] = {name: field.default for name, field in lab.__dataclass_fields__.items() if name in _AFRESH}
    return replace(lab, **(blank | changes))


def with_class(lab: L, spelling: str) -> L:
    """The lab under another class, keeping its points if they suit."""
    concepts = concept_class(spelling)
    same_kind = concepts.domain == lab.concepts.domain and concepts.dimension in (None, lab.dimension)
    points = lab.points if same_kind and lab.points else _fresh_points(lab, concepts)
    return _with_points(lab, points, None, concept=concepts.name, table=None)


def with_table(lab: L, table: Table) -> L:
    return _with_points(lab, _fresh_points(lab, TableClass(table)), None, concept="table", table=table)


def _fresh_points(lab: ClassLab, concepts: ConceptClass) -> Points:
    if isinstance(lab, GameLab) or (concepts.domain and not isinstance(lab, ShatterLab)):
        return ()
    return example_points(concepts, 3 if isinstance(lab, ShatterLab) else 6)


def _with_points(lab: L, points: Points, mask: int | None, **changes: object) -> L:
    if isinstance(lab, GameLab) and lab.claim == "less-than":
        points = ()
    if isinstance(lab, ShatterLab | GameLab):
        kept = lab.labels if points == lab.points else alternating(len(points))
        changes["labels"] = kept if mask is None else spell(mask, len(points))
    elif mask is not None:
        changes["examples"] = tuple((i, mask >> i & 1) for i in range(len(points)))
    return restarted(lab, points=points, **changes)


def with_typed_points(lab: L, text: str) -> L:
    return _with_points(lab, *read_points(text, lab.concepts.dimension))


def with_file(lab: Lab, text: str) -> Lab:
    """What opening a file does: a saved lab takes over, and a table goes into this one."""
    if saved.is_saved_lab(text):
        return saved.loads(text)
    if isinstance(lab, AdviceLab):
        return replace(lab, advice=read_advice(text), step=0, guesses=(), note="")
    if isinstance(lab, FindSLab | EmTableLab):
        return replace(lab, examples=read_examples(text), step=0, guesses=(), note="")
    if isinstance(lab, SampleLab):
        return replace(lab, sample=as_sample(read_examples(text)), target=None, drawn=False, note="")
    if not isinstance(lab, ClassLab):
        raise InputError("This lab takes no table, so it opens saved labs only.")
    if _is_class(text):
        return with_table(lab, read_class(text))
    concepts = lab.concepts
    points, mask = read_points(text, concepts.dimension if concepts.dimension == 1 else None)
    if concepts.domain or concepts.dimension not in (None, len(points[0])):
        name = {1: "intervals", 2: "halfplanes"}.get(len(points[0]), "halfspaces")
        return _with_points(lab, points, mask, concept=name, table=None)
    return _with_points(lab, points, mask)


def _is_class(text: str) -> bool:
    try:
        table = read_class(text)
    except InputError:
        return False
    headings = {name.lower() for name in table.instances}
    if headings <= {"x", "y", "z", "label"} or "label" in headings:
        return False
    try:
        read_points(text)
    except InputError:
        return True
    if table.names:
        return True
    raise InputError(
        "This table of 0s and 1s could be points or a finite class. "
        "Head the columns x, y for points, or put a name before each row for a class."
    )
