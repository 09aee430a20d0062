"""A cache for pictures that hold translated text."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import TypeVar, TypeVarTuple

from glmviz.text.translation import language

Arguments = TypeVarTuple("Arguments")
Outcome = TypeVar("Outcome")


def cached_in_language(
    function: Callable[[*Arguments], Outcome],
) -> Callable[[*Arguments], Outcome]:
    """Skip a call that repeats the last one, unless the language has changed."""

    @lru_cache(maxsize=1)
    def cached(_: Hashable, *arguments: *Arguments) -> Outcome:
        return function(*arguments)

    @wraps(function)
    def in_language(*arguments: *Arguments) -> Outcome:
        return cached(language(), *arguments)

    return in_language
