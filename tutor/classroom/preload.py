"""Importing this loads all that a seat will need, in the parent that seats are forked from, so that they share it."""

import gc
import os
import pkgutil
from importlib import import_module

_LIBRARIES = ("plotext", "textual.pilot", "textual.widgets._toast", "multiprocessing.popen_forkserver")
"""Those that would otherwise be imported on first use."""


def _load_code() -> None:
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    for package in map(import_module, ("tutor.core", "tutor.formats", "tutor.progress", "tutor.ui")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in ("tutor.classroom.sitter", *_LIBRARIES):
        import_module(name)


def _load_course() -> None:
    from tutor.formats.course import TOPICS
    from tutor.formats.datasets import corpus, digits
    from tutor.formats.prepared import prepared_entries
    from tutor.grading.bank import Bank
    from tutor.ui.lesson import numbered
    from tutor.ui.widgets.prose import blocks

    Bank().all()
    corpus()
    digits()
    for topic in TOPICS:
        prepared_entries(topic)
        blocks(numbered(topic)[0])


_load_code()
_load_course()
gc.collect()
gc.freeze()  # Or a collection in each seat would write to, and so copy, every shared page.
