"""Seeded random input must never crash the app. PAC_TUTOR_MONKEY sets the number of events per topic."""

import json
import os
import random

import pytest
from student import student
from textual import events
from textual.widgets import Input, TextArea

from tutor.core.concepts.catalog import FAMILIES
from tutor.core.errors import InputError
from tutor.formats.course import TOPICS
from tutor.formats.saved import dumps, loads, prepared, prepared_entries
from tutor.ui.frame import Frame

EVENTS = int(os.environ.get("PAC_TUTOR_MONKEY", "100"))
KEYS = [
    *"0123abcdefgijkmnrtuUvwxz[]?/+-.",
    "enter",
    "enter",
    "enter",
    "space",
    "escape",
    "tab",
    "up",
    "down",
    "left",
    "right",
    "end",
    "ctrl+s",
]
TEXTS = [
    "",
    "0",
    "1",
    "3",
    "-1",
    "1/3",
    "1e30",
    "9^9^9",
    "[/]",
    "\x1b[31m",
    "1,2\n1,2",
    "0\n1e-25\n5",
    "1e29,0\n0,1e-29",
    "a,b,label\n1,0,1\n1,0,0",
    "1,2,3\n4,5,6",
    "名前,x\nh,1",
]
TEXTS += [family.sample for family in FAMILIES if "tree" not in family.name]


@pytest.mark.parametrize("topic", TOPICS)
async def test_nothing_crashes(topic, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tutor.ui.app.TutorApp.exit", lambda app: None)
    monkeypatch.setattr("tutor.ui.labs.jobs.BUDGET", 1)
    chance = random.Random(topic + os.environ.get("PAC_TUTOR_SEED", ""))
    async with student() as me:
        for _ in range(EVENTS):
            screen, roll = me.app.screen, chance.random()
            x, y = chance.randrange(me.app.size.width), chance.randrange(1, me.app.size.height)
            if roll < 0.03 or len(me.app.screen_stack) == 1:
                me.app.open_lab(prepared(chance.choice(list(prepared_entries(topic)))))
                await me.settle()
            elif roll < 0.04:
                me.app.go(*chance.choice([(topic, "practice"), ("exam",), ("record",), ("review",)]))
                await me.settle()
            elif roll < 0.06:
                await me.pilot.resize_terminal(*chance.choice([(80, 24), (80, 24), (100, 30), (160, 50), (30, 8)]))
            elif roll < 0.2:
                await me.click_at(x, y, chance.choice((1, 1, 3)))
            elif roll < 0.25:
                await me.mouse(events.MouseDown, x, y)
                await me.press(*chance.choices(KEYS, k=chance.random() < 0.2))
                await me.mouse(events.MouseMove, x // 2, y // 2)
                await me.mouse(events.MouseUp, x // 2, y // 2)
            elif roll < 0.7 and isinstance(me.app.focused, Input | TextArea):
                await me.fill("")
                me.app.post_message(events.Paste(chance.choice(TEXTS)))
                await me.press(chance.choice(["enter", "ctrl+s", "escape", "tab"]))
            elif roll < 0.8 and isinstance(screen, Frame):
                names = [key.names.split()[0] for key in screen.keys()]
                await me.press(chance.choice([name for name in names if name not in ("ctrl+q", "ctrl+p", "escape")]))
            else:
                await me.press(chance.choice(KEYS))
            assert len(me.lines) == me.app.screen.size.height
        assert me.app.is_running


VALUES = [
    0,
    1,
    -1,
    2,
    7,
    10**12,
    "",
    "1/3",
    "x",
    "1e-29",
    None,
    [],
    [0],
    [[0, 0]],
    [[1, 1], [1, 0]],
    [1] * 30,
    {},
    True,
    "[/]\x1b",
]


@pytest.mark.parametrize("topic", TOPICS)
async def test_a_lab_edited_by_hand_is_refused_or_works(topic, monkeypatch):
    monkeypatch.setattr("tutor.ui.labs.jobs.BUDGET", 1)
    chance, opened = random.Random(topic + os.environ.get("PAC_TUTOR_SEED", "")), 0
    while opened < EVENTS // 50:
        record = json.loads(dumps(prepared(chance.choice(list(prepared_entries(topic))))))
        record[chance.choice([key for key in record if key not in ("note", "tables")])] = chance.choice(VALUES)
        try:
            lab = loads(json.dumps(record))
        except InputError:
            continue
        async with student(lab) as me:
            await me.press("down", "right", "enter", "1", "w")
            assert me.app.is_running, record
        opened += 1
