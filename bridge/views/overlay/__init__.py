"""The rules drawn on the map, as generic shapes."""

from bridge.views.overlay.dragging import drag_preview
from bridge.views.overlay.floating import floating_texts
from bridge.views.overlay.selected import overlay

__all__ = ["drag_preview", "floating_texts", "overlay"]
