"""A seat is a process that runs one person's app, forked from a parent that has everything loaded."""

import asyncio
import multiprocessing
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from tutor.classroom import limits
from tutor.classroom.invitation import Invitation
from tutor.classroom.link import Link
from tutor.classroom.register import Student
from tutor.classroom.room import Room
from tutor.core.errors import InputError
from tutor.grading.exercises import Exercise

_PARTING_SECONDS = 3
_forker = ThreadPoolExecutor(1)
"""Starting a process blocks until the parent has forked, so it is done off the event loop, one at a time."""


@dataclass(frozen=True)
class Ticket:
    folder: Path
    """Where this person's progress is kept."""
    logs: Path
    exercises: tuple[Exercise, ...]
    name: str = ""
    following: bool = True
    invitation: Invitation | None = None
    """Only the presenter has it."""
    remote: bool = True
    colorless: bool = False


def _sit(ticket: Ticket, terminal: Connection, line: socket.socket) -> None:
    from tutor.classroom.sitter import sit

    sit(ticket, terminal.fileno(), line)


def _start(target: object, *arguments: object) -> BaseProcess:
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tutor.classroom.preload"])
    os.environ["PYTHONSAFEPATH"] = "1"  # Or the parent would import whatever lies in the teacher's current folder.
    process = context.Process(target=target, args=arguments, daemon=True)  # type: ignore[arg-type]
    process.start()
    return process


async def warm_up() -> None:
    """Wait until the parent has loaded, so that the first student need not."""
    await asyncio.get_running_loop().run_in_executor(_forker, lambda: _start(int).join())


class Seat:
    def __init__(self, process: BaseProcess, link: Link) -> None:
        self.process, self._link = process, link

    @staticmethod
    async def take(ticket: Ticket, terminal: int) -> "Seat":
        """It takes over the descriptor `terminal`."""
        ours, theirs = socket.socketpair()
        try:
            with Connection(terminal) as handed, theirs:
                loop = asyncio.get_running_loop()
                process = await loop.run_in_executor(_forker, _start, _sit, ticket, handed, theirs)
        except (OSError, EOFError) as error:
            ours.close()
            raise InputError("The server has no room for another process. Try again in a moment.") from error
        return Seat(process, await Link.over(ours))

    def stop(self) -> None:
        """The app stores its work and ends when its link closes."""
        self._link.close()

    async def attend(self, room: Room, student: Student | None) -> int:
        """Gives the exit status, once the process is gone."""
        loop, ended = asyncio.get_running_loop(), asyncio.Event()
        try:
            await room.attend(student, self._link)
        finally:
            loop.add_reader(self.process.sentinel, ended.set)
            killer = loop.call_later(_PARTING_SECONDS, self.process.kill)
            await ended.wait()
            killer.cancel()
            loop.remove_reader(self.process.sentinel)
        return await loop.run_in_executor(_forker, self._reap)

    def _reap(self) -> int:
        self.process.join()
        status = self.process.exitcode or 0
        self.process.close()
        return status


OUT_OF_MEMORY = 3
"""An exit status."""


def farewell(status: int) -> str:
    cause = {
        -signal.SIGXCPU: f"This visit has used its {limits.CPU_SECONDS // 60} minutes of computing.",
        OUT_OF_MEMORY: f"That needed more than your {limits.MEMORY >> 20} MB of memory.",
    }.get(status, "The tutor met an error of its own, and closed.")
    return f"{cause} Your progress is kept: join again to go on."
