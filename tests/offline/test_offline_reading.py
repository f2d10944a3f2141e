"""Burning words still read, to Tesseract. tests/bench/ocr.py measures the same on more of them."""

from typing import NamedTuple

import pytest

import reading
from rendering import hearth, write_show

SEED = 1


class Trial(NamedTuple):
    tiers: tuple[str, ...]
    words: int
    sentences: int
    seconds: int = 1  # for which each burns before it is read
    size: str = "640x360"
    # The shares that must be read. Tesseract misses an accent here and there even in clean print.
    least_words: float = 0.8
    least_letters: float = 0.95


TRIALS = {
    "flame": Trial(("low", "medium", "high"), words=15, sentences=3),
    "blaze": Trial(("low",), words=6, sentences=2, seconds=2),
}


@pytest.mark.parametrize("effect, tier", [(effect, tier) for effect, trial in TRIALS.items()
                                          for tier in trial.tiers])
def test_words_and_small_sentences_read(tmp_path, effect, tier):
    trial = TRIALS[effect]
    cards = reading.deal(SEED, trial.words, trial.sentences)
    show = write_show(tmp_path, *reading.show_of(effect, cards, trial.seconds)["cues"])
    hearth(tmp_path, "render", show, "--out", "cards/", "--size", trial.size, "--quality", tier,
           *reading.render_flags(cards, trial.seconds))
    texts = reading.read(cards, reading.pictures_in(tmp_path / "cards", trial.seconds))
    for kind, score in reading.scores(cards, texts).items():
        assert score.words >= trial.least_words, (kind, score)
        assert score.letters >= trial.least_letters, (kind, score)


def test_a_lost_accent_or_a_stray_letter_counts():
    cards = [reading.Card(text, "fra", reading.WORD_SIZE) for text in ("fête", "mère", "vite")]
    (score,) = reading.scores(cards, ["fete", "mère", "vitre"]).values()
    assert (score.words, score.letters) == pytest.approx((1 / 3, 10 / 12))
