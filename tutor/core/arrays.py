"""The name for a NumPy array of any shape and type."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
