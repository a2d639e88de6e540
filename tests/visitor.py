"""A real SSH client with a terminal emulator, for a server that the test itself started on loopback."""

import asyncio
import re
from contextlib import asynccontextmanager

import asyncssh
import pyte

from tutor.classroom.server import Server
from tutor.progress.store import data_folder

CODE, PRESENTER = "blue-fish", "red-kite"
PATIENCE = 30
_KITTY = re.compile(rb"\x1b\[[<>]\d*u")


@asynccontextmanager
async def serving():
    server = Server(data_folder(), presenter_code=PRESENTER)
    await server.listen("127.0.0.1", 0, CODE)
    try:
        yield server
    finally:
        await server.close()


def connect(port, name, code=CODE):
    """With none of this machine's keys, agent or settings."""
    return asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        password=code,
        known_hosts=None,
        client_keys=None,
        agent_path=None,
        config=None,
    )


async def arrive(port, name, code=CODE, size=(80, 24), **options):
    connection = await connect(port, name, code)
    _, me = await connection.create_session(
        lambda: Visitor(connection, size), term_type="xterm-256color", term_size=size, encoding=None, **options
    )
    return me


async def join(port, name, pin="1234", **options):
    me = await arrive(port, name, **options)
    await me.sees("PIN:")
    me.type(f"{pin}\r" * (2 if "New PIN" in me.screen else 1))
    return me


async def present(port):
    return await arrive(port, "teacher", PRESENTER)


class Visitor(asyncssh.SSHClientSession):
    def __init__(self, connection, size):
        self.connection, self.raw, self.closed = connection, b"", False
        self.terminal = pyte.Screen(*size)
        self._stream, self._more = pyte.ByteStream(self.terminal), asyncio.Event()

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.raw += data
        self._stream.feed(_KITTY.sub(b"", data))
        self._more.set()

    def connection_lost(self, error):
        self.closed = True
        self._more.set()

    @property
    def screen(self):
        return "\n".join(self.terminal.display)

    def type(self, keys):
        self.channel.write(keys.encode())

    def resize(self, columns, rows):
        self.terminal.resize(rows, columns)
        self.channel.change_terminal_size(columns, rows)

    async def until(self, holds):
        try:
            async with asyncio.timeout(PATIENCE):
                while not holds():
                    assert not self.closed, self.screen
                    self._more.clear()
                    await self._more.wait()
        except TimeoutError:
            raise AssertionError(self.screen) from None

    async def sees(self, text):
        await self.until(lambda: text in self.screen)

    async def does(self, keys, text):
        self.type(keys)
        await self.sees(text)

    async def jump(self, place, text):
        await self.does("\x10", "Jump to")
        await self.does(place + "\r", text)

    async def farewell(self):
        """What was said after the app's screen was put away."""
        await self.until(lambda: self.closed)
        return self.raw.rpartition(b"\x1b[?1049l")[2].decode()
