"""Importing this loads all that a seat will need, in the parent that seats are forked from, so that they share it."""

import gc
import os
import pkgutil
from importlib import import_module


def _load() -> None:
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    for package in map(import_module, ("tutor.core", "tutor.formats", "tutor.progress", "tutor.ui")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    import_module("tutor.classroom.sitter")
    import_module("tutor.classroom.rehearsal").rehearse()
    gc.collect()
    gc.freeze()  # Or a collection in each seat would write to, and so copy, every shared page.


_load()
