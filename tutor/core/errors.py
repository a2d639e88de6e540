"""The one exception that is the user's to fix."""

from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, and is shown as it stands."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, with a leading space, or nothing."""
    from difflib import get_close_matches

    close = get_close_matches(word[:60].lower(), list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""
