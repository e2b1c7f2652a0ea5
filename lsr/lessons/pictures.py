"""A picture's file as an address that holds it. It is only ever shown in an <img>, where an SVG runs no script."""

import re
from base64 import b64encode
from io import BytesIO
from xml.etree import ElementTree

LARGEST_BYTES = 5_000_000
MOST_PIXELS = 40_000_000


def data_address(name: str, content: bytes) -> str:
    """Raises ValueError for a file that a browser would not show whole."""
    kind = _svg(name, content) if name.casefold().endswith(".svg") else _raster(name, content)
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def _svg(name: str, content: bytes) -> str:
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(f"{name!r} cannot be read as SVG: {error}") from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise ValueError(f'browsers show {name!r} only if it begins <svg xmlns="http://www.w3.org/2000/svg"')
    for part in root.iter():
        for key, address in part.attrib.items() if part.tag.endswith(("}image", "}use")) else ():
            if key.endswith("href") and not re.match("#|data:", address):
                raise ValueError(f"{name!r} needs {address[:60]!r}, which is never loaded; embed that in it")
    return "svg+xml"


def _raster(name: str, content: bytes) -> str:
    from PIL import Image  # slow to import, and few lessons need it

    too_large = ValueError(f"{name!r} has more than {MOST_PIXELS // 10**6} million pixels; make it smaller")
    try:
        image = Image.open(BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP"))
        if image.width * image.height > MOST_PIXELS:
            raise too_large
        image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError):
        raise ValueError(f"{name!r} is not a whole PNG, JPEG, GIF, WebP or SVG picture") from None
    return str(image.format).lower().replace("mpo", "jpeg")
