"""One unseen run through the app before any seat is forked, which fills the caches that each would otherwise fill."""

import asyncio
import tempfile
import threading
from pathlib import Path

from tutor.formats.course import TOPICS, lesson
from tutor.formats.datasets import corpus, digits
from tutor.formats.saved import prepared, prepared_entries
from tutor.grading.bank import Bank
from tutor.ui.app import TutorApp
from tutor.ui.desk import Desk
from tutor.ui.widgets.prose import blocks


def rehearse() -> None:
    Bank().all(), corpus(), digits()
    for topic in TOPICS:
        prepared_entries(topic), blocks(lesson(topic))
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder))
        asyncio.run(_tour(TutorApp(desk)))
        desk.store.close()
    for thread in threading.enumerate():  # A fork keeps no thread, but would keep any lock that one holds.
        if thread is not threading.current_thread():
            thread.join(5)


async def _tour(app: TutorApp) -> None:
    async with app.run_test() as pilot:
        for name in ("shattering/xor", "weighted-majority/four"):
            app.open_lab(prepared(name))
            await pilot.pause()
            await app.workers.wait_for_complete()
            await pilot.pause()
        app.go("pac", "practice")
        await pilot.pause()
