"""The base of the scene's parts."""

from typing import Any, Self

import msgspec


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    def replace(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)
