"""Keeps NumPy's linear algebra to one thread.

The matrices here are thin, so more threads gain little. And while any other program wants a core,
they spin waiting for each other: a large fit then takes fifty times as long.
"""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any


@cache
def _controller(has_scipy: bool) -> Any:
    """SciPy brings a BLAS of its own, so the search for libraries is repeated once it loads."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def one_blas_thread(has_scipy: bool = False) -> AbstractContextManager[object]:
    """Limit BLAS to one thread: from now on, or in a `with` until it ends."""
    controller = _controller(has_scipy)
    limit: AbstractContextManager[object] = controller.limit(limits=1, user_api="blas")
    return limit
