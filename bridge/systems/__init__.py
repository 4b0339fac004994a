"""One adapter for each game system whose actors hold a sheet."""

from bridge.systems.adapter import Adapter
from bridge.systems.rmss import Rmss


def adapter_for(system: str, hits_path: str) -> Adapter:
    """Any other system's actors hold at most their hits, at the path that the GM named."""
    return Rmss() if system == "rmss" else Adapter(hits_path.strip())
