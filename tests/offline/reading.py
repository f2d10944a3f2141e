"""Burns seeded words and sentences, one to a picture, and has Tesseract read them back."""

import io
import json
import os
import random
import subprocess
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageFilter, ImageOps

WORDS = Path(__file__).with_name("words.json")
WORD_SIZE, SENTENCE_SIZE = 0.4, 0.14

# Every picture is prepared alike. It is cropped to all that is bright, so a plume has to be darker.
ROWS = 360
BLUR = 1.2  # pixels
THRESHOLD = 165  # of luma
LINE = 48  # pixels; in a taller line Tesseract drops accents even from clean print


class Card(NamedTuple):
    text: str
    language: str
    size: float


class Score(NamedTuple):
    words: float
    letters: float
    misread: list[tuple[str, str]]


def deal(seed, words, sentences, source=WORDS):
    """The languages take turns, so that even a few cards have accents among them."""
    chance = random.Random(seed)
    languages = json.loads(source.read_text(encoding="utf-8"))
    cards = []
    for count, size, texts_of in ((words, WORD_SIZE, lambda entry: entry["words"].split()),
                                  (sentences, SENTENCE_SIZE, lambda entry: entry["sentences"])):
        turns = []
        for language, entry in languages.items():
            texts = chance.sample(texts_of(entry), len(texts_of(entry)))
            turns += [(turn, Card(text, language, size)) for turn, text in enumerate(texts)]
        cards += [card for _, card in sorted(turns, key=lambda pair: pair[0])[:count]]
    return cards


def show_of(effect, cards, seconds):
    """Each card burns for a whole number of seconds, at the effect's defaults."""
    cues = []
    for number, card in enumerate(cards):
        name = f"card{number}"
        shape = {"type": "text", "text": card.text, "size": card.size}
        cues += [{"at": number * seconds, "cmd": "spawn", "effect": effect, "name": name,
                  "shape": shape, "duration": 0, "params": {"position": [0, -0.2], "seed": number}},
                 {"at": (number + 1) * seconds, "cmd": "remove", "name": name, "duration": 0}]
    return {"version": 1, "cues": cues}


def render_flags(cards, seconds):
    """For `hearth render`: a picture just before the end of each second."""
    return ["--fps", "1", "--from", "0.95", "--to", f"{len(cards) * seconds}.95", "--quiet"]


def pictures_in(folder, seconds):
    """The last of each card."""
    return [Image.open(path) for path in sorted(folder.glob("*.png"))[seconds - 1::seconds]]


def as_print(picture):
    luma = picture.convert("L").resize((ROWS * picture.width // picture.height, ROWS))
    ink = luma.filter(ImageFilter.GaussianBlur(BLUR)).point(lambda v: 255 * (v >= THRESHOLD))
    ink = ink.crop(ink.getbbox())
    page = ImageOps.invert(ImageOps.expand(ink, ink.height // 5))
    return page.resize((LINE * page.width // page.height, LINE), Image.LANCZOS)


def tesseract(pages, language):
    document = io.BytesIO()
    pages[0].save(document, "TIFF", save_all=True, append_images=pages[1:])
    result = subprocess.run(["tesseract", "-", "-", "-l", language, "--psm", "7"], check=True,
                            input=document.getvalue(), capture_output=True,
                            env=os.environ | {"OMP_THREAD_LIMIT": "1"})
    return [" ".join(page.split()) for page in result.stdout.decode().split("\f")[:len(pages)]]


def read(cards, pictures):
    """What each picture says."""
    pages = dict(zip(cards, map(as_print, pictures), strict=True))
    texts = {}
    for language in {card.language for card in cards}:
        own = [card for card in cards if card.language == language]
        texts.update(zip(own, tesseract([pages[card] for card in own], language), strict=True))
    return [texts[card] for card in cards]


def edits(wanted, found):
    """Levenshtein's distance."""
    row = list(range(len(found) + 1))
    for i, letter in enumerate(wanted, 1):
        above, row = row, [i]
        for j, other in enumerate(found):
            row.append(min(above[j] + (letter != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def score(pairs):
    """The shares read. Case and accents count, and so does a letter too many."""
    words = [word in found.split() for wanted, found in pairs for word in wanted.split()]
    wrong = sum(min(edits(wanted, found), len(wanted)) for wanted, found in pairs)
    return Score(sum(words) / len(words), 1 - wrong / sum(len(wanted) for wanted, _ in pairs),
                 [(wanted, found) for wanted, found in pairs if wanted != found])


def scores(cards, texts):
    """Single words and sentences are scored apart, so that neither hides the other's faults."""
    kinds = {}
    for card, text in zip(cards, texts, strict=True):
        kind = "sentences" if card.size == SENTENCE_SIZE else "words"
        kinds.setdefault(f"{kind} {card.size} high", []).append((card.text, text))
    return {kind: score(pairs) for kind, pairs in kinds.items()}
