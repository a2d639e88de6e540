"""Guards against two faults in Textual."""

from textual._styles_cache import StylesCache
from textual.notifications import Notification


class SafeNotification(Notification):
    """A toast that is built just after its time is up would start a timer that spins for ever."""

    @property
    def time_left(self) -> float:
        return max(0.01, super().time_left)

    @property
    def has_expired(self) -> bool:
        return super().time_left <= 0


def release_removed_widgets() -> None:
    """A cache on one of Textual's methods keeps the painted lines of up to a thousand widgets that are gone."""
    if clear := getattr(getattr(StylesCache, "get_inner_outer", None), "cache_clear", None):
        clear()
