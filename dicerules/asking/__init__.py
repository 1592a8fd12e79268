"""Any game's value or advice in one call. `dicerules` itself exports these names."""

from dicerules.asking.answer import Answer
from dicerules.asking.door import advise, position, value

__all__ = ["Answer", "advise", "position", "value"]
