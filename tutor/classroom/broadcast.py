"""Sending the lecture to the room, no faster than the class can draw it."""

import time
from dataclasses import replace
from typing import Any

from tutor.classroom.link import Link
from tutor.classroom.messages import Lecture, Pieces
from tutor.classroom.show import Packer, Show

_GATHER_SECONDS = 0.02
"""Changes this close together go out as one."""
_PARTIAL_SECONDS = 0.2
_FOLLOWER_SECONDS = 0.008
"""About what each follower adds to the time that a step takes to reach everyone."""


class Broadcast:
    def __init__(self, link: Link) -> None:
        self.lecture, self.followers = Lecture(), 0
        self._link, self._packer = link, Packer()
        self._pieces: Pieces | None = None
        self._sent_at = self._held_since = 0.0

    def begin(self, lecture: Lecture, pieces: Pieces) -> None:
        """From what the room already has. Until then nothing is sent."""
        self.lecture, self._pieces = lecture, pieces

    def tell(self, show: Show | None = None, **changes: Any) -> None:
        """Without a show, the last one stays up."""
        if self._pieces is None:
            return
        self._held_since = 0
        if show:
            changes["show"], self._pieces = self._packer.pack(show)
        if (lecture := replace(self.lecture, **changes)) != self.lecture:
            self.lecture, self._sent_at = lecture, time.monotonic()
            self._link.send(lecture, self._pieces)

    def pause(self) -> float:
        """How long to wait before sending a change."""
        return max(_GATHER_SECONDS, self._sent_at + _FOLLOWER_SECONDS * self.followers - time.monotonic())

    def holds_back(self) -> bool:
        """Whether unfinished work should wait, in case it finishes. Each partial result costs everyone a repaint."""
        self._held_since = self._held_since or time.monotonic()
        return time.monotonic() < self._held_since + _PARTIAL_SECONDS + 3 * _FOLLOWER_SECONDS * self.followers
