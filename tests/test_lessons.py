"""What the lessons and prepared labs claim, held against the core."""

import math
import re

import pytest

from tutor.core.concepts.catalog import concept_class
from tutor.core.dimensions import dimensions
from tutor.core.notation import count
from tutor.core.online.arena import Arena
from tutor.core.online.majority import Run
from tutor.formats.course import TOPICS, lesson
from tutor.formats.saved import prepared


@pytest.mark.parametrize("topic", TOPICS)
def test_a_lesson_is_complete_and_its_examples_open(topic):
    text = lesson(topic)
    assert " _" not in re.sub("`.*?`", "", text), "Markdown would take it for emphasis"
    assert all(
        heading in text for heading in ("## The statement", "## Proof", "## Usual mistakes", "## Check yourself")
    )
    assert 3 <= len([prepared(name) for name in re.findall(r"\(lab:(.*?)\)", text)]) <= 10
    assert all(prepared(entry.opening).kind == entry.kind for entry in TOPICS[topic].labs)


def test_the_table_of_dimensions():
    rows = re.findall(r"^\| `(.*?)` \| (\S+) \|", lesson("shattering"), re.M)
    assert len(rows) == 9
    assert all(count(concept_class(name).theorem(2).vc) == vc for name, vc in rows)


def test_each_inequality_of_the_chain_is_strict_for_a_shipped_class():
    rows = re.findall(r"^\|.*?\| (\d+) \| (\d+) \| (\d+) \| (\d+) \|", lesson("optimal"), re.M)
    for link, (name, row) in enumerate(zip(("tree", "halving-loses", "singletons"), rows, strict=True)):
        found = dimensions(prepared(f"optimal/{name}").concepts, halving=True)
        assert (found.vc.value, found.littlestone.value, found.halving.value, found.hypotheses) == tuple(map(int, row))
        chain = found.vc.value, found.littlestone.value, found.halving.value, math.log2(found.hypotheses)
        assert chain[link] < chain[link + 1]


def test_the_optimal_learner_does_defy_the_majority():
    lab = prepared("optimal/steps")
    optimal, halving = (Arena(lab.concepts).trace(learner, lab.examples) for learner in ("optimal", "halving"))
    assert (optimal[-1].mistakes, halving[-1].mistakes) == (2, 3)


def test_the_halving_examples_do_what_their_titles_say():
    eight, lucky, empty = (
        Run(lab.advice, lab.rules) for lab in map(prepared, ("halving/eight", "halving/lucky", "halving/empty"))
    )
    assert (eight.mistakes[-1], eight.emptied_at) == (3, None)
    assert (lucky.mistakes[-1], lucky.emptied_at) == (0, None)
    assert empty.emptied_at
    lines = prepared("halving/lines")
    arena = Arena(lines.concepts, lines.points)
    assert (len(arena.table.rows), arena.space(lines.examples).bit_count()) == (44, 1)
