"""Inside a seat's process: shed what was inherited, take the limits and the terminal, and run the app."""

import asyncio
import io
import os
import random
import resource
import signal
import socket
import sys
from contextlib import suppress

from tutor.classroom import limits
from tutor.classroom.desk import GuestDesk
from tutor.classroom.driver import GuestDriver
from tutor.classroom.link import Link
from tutor.classroom.screens.presenter import PresenterApp
from tutor.classroom.screens.student import StudentApp
from tutor.classroom.seat import OUT_OF_MEMORY, Ticket
from tutor.ui.crashes import log_crash
from tutor.ui.desk import Desk
from tutor.ui.labs import jobs


def sit(ticket: Ticket, terminal: int, line: socket.socket) -> None:
    try:
        random.seed()
        if ticket.remote:
            _confine(ticket, terminal)
        _draw_on(terminal)
        crash = asyncio.run(_run(ticket, line))
    except BaseException as error:
        crash = error
    if crash:
        log_crash(ticket.logs, crash)
    # Not a plain return, which would wait for any worker thread that is still busy.
    os._exit(OUT_OF_MEMORY if isinstance(getattr(crash, "error", crash), MemoryError) else int(bool(crash)))


def _confine(ticket: Ticket, terminal: int) -> None:
    os.login_tty(os.dup(terminal))
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):  # Whatever Python or a C library prints, the visitor must not see.
        os.dup2(nowhere, descriptor)
    kept = {name: value for name, value in os.environ.items() if name == "TZ"}
    os.environ.clear()
    os.environ.update(kept, TERM="xterm-256color", **({"NO_COLOR": "1"} if ticket.colorless else {}))
    os.umask(0o077)
    if not ticket.invitation:
        os.nice(5)
        jobs.BUDGET = limits.JOB_SECONDS
    for kind, most in (
        (resource.RLIMIT_DATA, limits.MEMORY),
        (resource.RLIMIT_CPU, limits.CPU_SECONDS),
        (resource.RLIMIT_FSIZE, limits.FILE_BYTES),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError, OSError):  # The host's own limit is lower, or it has none of this kind.
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def _draw_on(terminal: int) -> None:
    """Textual reads `__stdin__`, draws on `__stderr__`, and measures `__stdout__`."""
    for name, mode in (("__stdin__", "r"), ("__stdout__", "w"), ("__stderr__", "w")):
        setattr(sys, name, os.fdopen(terminal, mode, encoding="utf-8", errors="replace", closefd=False))
    sys.stdout = sys.stderr = io.StringIO()


async def _run(ticket: Ticket, line: socket.socket) -> BaseException | None:
    link = await Link.over(line)
    desk = (GuestDesk if ticket.remote else Desk)(ticket.folder, ticket.exercises)
    app = (
        PresenterApp(desk, link, ticket.invitation)
        if ticket.invitation
        else StudentApp(desk, link, ticket.name, ticket.following)
    )
    if ticket.remote:
        app.driver_class = GuestDriver
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, link.close)
    await app.run_async()
    return app.crash
