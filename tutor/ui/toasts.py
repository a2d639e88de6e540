"""A guard for Textual's toasts. One that is built just after its time is up starts a timer that spins for ever."""

from textual.notifications import Notification


class SafeNotification(Notification):
    @property
    def time_left(self) -> float:
        return max(0.01, super().time_left)

    @property
    def has_expired(self) -> bool:
        return super().time_left <= 0
