"""HTML for notebooks. Pictures are images with data addresses, which every viewer keeps."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import Any

from numpy.typing import NDArray

from . import _core


def _image(kind: str, content: bytes, alternative: str, style: str) -> str:
    address = f"data:image/{kind};base64,{b64encode(content).decode()}"
    return f'<img src="{address}" alt="{alternative}" style="{style}">'


def picture(pixels: NDArray[Any], width: int) -> str:
    style = f"width: {width}px; image-rendering: pixelated"
    return _image("png", _core.png(pixels), "The decoded pictures", style)


def drawing(svg: str, alternative: str) -> str:
    image = _image("svg+xml", svg.encode(), alternative, "max-width: none; background: white")
    return f'<div style="overflow-x: auto">{image}</div>'


def table(rows: Iterable[tuple[str, object]]) -> str:
    cell = '<td style="text-align: left">{}</td>'
    lines = ("".join(cell.format(escape(str(text))) for text in row) for row in rows)
    return "<table>{}</table>".format("".join(f"<tr>{line}</tr>" for line in lines))
