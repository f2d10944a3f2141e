"""Reads QR codes with a scanner that is not ours."""

import numpy as np
import zbar
from PIL import Image, ImageFilter


def scan(picture: Image.Image, zoom: int = 4, resample: int = Image.NEAREST) -> list[str]:
    """It enlarges first, since zbar is unsure of modules that are only a few pixels wide."""
    enlarged = picture.convert("L").resize((picture.width * zoom, picture.height * zoom), resample)
    seen = zbar.Image(*enlarged.size, "Y800", enlarged.tobytes())
    zbar.ImageScanner().scan(seen)
    return [code.data for code in seen]


def photographed(picture: Image.Image, seed: int) -> Image.Image:
    """As a phone at the side of a hall might see it: skewed, out of focus, dim and noisy."""
    chance = np.random.default_rng(seed)
    width, height = picture.size
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * 1.3 - 0.15
    quad = (corners + chance.uniform(-0.08, 0.08, (4, 2))) * (width, height)
    seen = picture.convert("L").transform((width * 2, height * 2), Image.QUAD, tuple(quad.flat),
                                          Image.BILINEAR).filter(ImageFilter.GaussianBlur(1.5))
    dim = np.asarray(seen) * 0.6 + 30 + chance.normal(0, 3, seen.size[::-1])
    return Image.fromarray(dim.clip(0, 255).astype(np.uint8))
