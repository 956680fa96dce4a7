"""An upload button for files that are too large for one Jupyter message."""

from typing import Any

import anywidget
import traitlets

from helpers.notebook.view import VIEW


class FileChooser(anywidget.AnyWidget):
    """`value` is like `FileUpload`'s. A file of over `limit` bytes has a size but no content."""

    _esm = (VIEW / "file_chooser.js").read_text(encoding="utf-8")
    limit = traitlets.Int().tag(sync=True)
    value: Any = traitlets.Tuple()

    def __init__(self, limit: int) -> None:
        super().__init__(limit=limit)
        self._received = bytearray()
        self.on_msg(self._collect)

    def _collect(self, _widget: Any, message: dict[str, Any], buffers: list[bytes]) -> None:
        self._received[message["start"] :] = b"".join(buffers)
        if message["last"]:
            content, self._received = bytes(self._received), bytearray()
            self.value = ()  # or the same file twice would go unnoticed
            self.value = ({"name": message["name"], "size": message["size"], "content": content},)
