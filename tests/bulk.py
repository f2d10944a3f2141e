"""Messages, shows, pictures and shapes of any size, for trying the limits."""

import io
import json
import math
import random
import struct
import zlib

from PIL import Image, ImageDraw


def listing(head, item, tail, size):
    """Exactly `size` characters: as many of `item` as fit, with commas between."""
    count = (size - len(head) - len(tail) + 1) // (len(item) + 1)
    return (head + ",".join([item] * count) + tail).ljust(size)


def batch_of_bytes(size):
    step = '{"cmd":"set","name":"stage","params":{"bloom":2}}'
    return listing('{"cmd":"batch","commands":[', step, "]}", size)


def batch_of_spawns(count):
    """Unlit, so that llvmpipe has little to draw."""
    unlit = {"cmd": "spawn", "effect": "flame", "params": {"intensity": 0}}
    return json.dumps({"cmd": "batch", "commands": [unlit] * count})


def show_of_bytes(size):
    path = [[round(math.cos(i), 3), round(math.sin(i), 3)] for i in range(64)]
    move = json.dumps({"after": 1, "cmd": "move", "name": "a", "path": path, "duration": 1})
    return listing('{"cues":[{"cmd":"spawn","effect":"flame","name":"a"},', move, "]}", size)


def show_of_empty_cues(count):
    return '{"cues":[' + ",".join(["{}"] * count) + "]}"


def encoded(image, form, **options):
    out = io.BytesIO()
    image.save(out, form, **options)
    return out.getvalue()


def disc(pixels):
    side = math.isqrt(pixels)
    image = Image.new("RGB", (side, side))
    ImageDraw.Draw(image).ellipse((side // 8, side // 8, side * 7 // 8, side * 7 // 8), "white")
    return image


def png_of_bytes(size):
    side = math.isqrt(size // 3) - 2
    noise = Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side * side))
    return encoded(noise, "PNG", compress_level=0).ljust(size, b"\0")


def png_of_pixels(pixels):
    return encoded(disc(pixels), "PNG", compress_level=1)


def jpeg_of_pixels(pixels):
    return encoded(disc(pixels), "JPEG")


def progressive_of_pixels(pixels):
    return encoded(disc(pixels), "JPEG", progressive=True)


def png_declaring(side):
    """A small file whose header says that it is `side` pixels each way."""
    file = png_of_pixels(64)
    header = b"IHDR" + struct.pack("!II", side, side) + file[24:29]
    return file[:12] + header + struct.pack("!I", zlib.crc32(header)) + file[33:]


def jpeg_declaring(side):
    file = jpeg_of_pixels(64)
    at = file.index(b"\xff\xc0") + 5
    return file[:at] + struct.pack("!HH", side, side) + file[at + 4:]


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">{body}</svg>'.encode()


def svg_of_bytes(size):
    """Small outlines of 100 points, as a traced picture has."""
    chance = random.Random(2)

    def outline():
        steps = (f"{math.cos(i / 16) / 40:+.4f}{math.sin(i / 16) / 40:+.4f}" for i in range(100))
        return f'<path d="m{chance.uniform(5, 95):05.2f} {chance.uniform(5, 95):05.2f}' \
               f'{"".join(steps)}z"/>'

    return svg("".join(outline() for _ in range((size - 99) // len(outline())))).ljust(size)


def svg_of_filters(count):
    """A small file that draws a blurred square `count` times, which is a power of ten."""
    body = ('<filter id="f"><feGaussianBlur stdDeviation="9"/></filter>'
            '<rect id="u0" width="99" height="99" filter="url(#f)"/>')
    levels = round(math.log10(count))
    for level in range(levels):
        body += f'<g id="u{level + 1}">' + f'<use href="#u{level}"/>' * 10 + "</g>"
    return svg(f'<defs>{body}</defs><use href="#u{levels}"/>')


def svg_of_layers(count):
    """A filter that keeps `count` whole pictures at once."""
    floods = "".join(f'<feFlood result="r{i}"/>' for i in range(count))
    return svg(f'<filter id="f">{floods}</filter><rect width="99" height="99" filter="url(#f)"/>')


def shape_of_nodes(count):
    balls = [{"type": "sphere", "radius": 0.05,
              "position": [round(math.cos(i) / 2, 3), round(math.sin(i) / 2, 3)]}
             for i in range(count - 1)]
    return {"type": "union", "smooth": 0.02, "shapes": balls}


def shape_of_depth(depth):
    shape = {"type": "box"}
    for level in range(depth - 1):
        ball = {"type": "sphere", "radius": 0.05, "position": [math.cos(level) / 3, 0.1]}
        shape = {"type": ["subtract", "union"][level % 2], "smooth": 0.02, "shapes": [shape, ball]}
    return shape


def text_of_characters(count):
    return {"type": "text", "text": ("Double toil and trouble " * count)[:count], "width": 3}
