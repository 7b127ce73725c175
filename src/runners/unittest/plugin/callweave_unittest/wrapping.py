from __future__ import annotations

from functools import wraps
from typing import Any, Callable

#: unittest leaves the frames of a module that has this out of the tracebacks that it prints.
__unittest = True


def around(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """Replaces a method with one that gives `wrapper` the original, and then the arguments."""
    original = getattr(owner, name)

    @wraps(original)
    def wrapped(*args: Any, **options: Any) -> Any:
        return wrapper(original, *args, **options)

    setattr(owner, name, wrapped)
