"""The type of JSON as a page holds it.

The client and the stand-in do not use the bridge's structs: they must see what is really sent, and send what is wrong.
"""

from typing import Any

JsonObject = dict[str, Any]
