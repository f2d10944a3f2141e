"""Measures how well burning words read. `write` fills a folder with shows, and with render.sh,
which needs only hearth and may be run on another machine: sh render.sh PATH/TO/hearth. `score` then
reads the pictures that it left there."""

import argparse
import json
import shlex
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "offline"))

import reading  # noqa: E402


def write(args):
    cards = reading.deal(args.seed, args.words, args.sentences, args.list)
    args.folder.mkdir(parents=True, exist_ok=True)
    plan = {"cards": cards, "seconds": args.seconds, "effects": args.effects, "tiers": args.tiers}
    (args.folder / "plan.json").write_text(json.dumps(plan))
    script = ["set -e", 'hearth=$(realpath "$(command -v "${1:-hearth}")")', 'cd "$(dirname "$0")"']
    for effect in args.effects:
        show = reading.show_of(effect, cards, args.seconds)
        (args.folder / f"{effect}.json").write_text(json.dumps(show))
        for tier in args.tiers:
            flags = ["--out", f"{effect}-{tier}/", "--size", args.size, "--quality", tier,
                     *reading.render_flags(cards, args.seconds)]
            script.append('"$hearth" render ' + shlex.join([f"{effect}.json", *flags]))
    (args.folder / "render.sh").write_text("\n".join(script) + "\n")


def score(args):
    plan = json.loads((args.folder / "plan.json").read_text())
    cards = [reading.Card(*card) for card in plan["cards"]]
    for name in (f"{effect}-{tier}" for effect in plan["effects"] for tier in plan["tiers"]):
        pictures = reading.pictures_in(args.folder / name, plan["seconds"])
        if len(pictures) != len(cards):
            sys.exit(f"{args.folder / name} has {len(pictures)} of {len(cards)} cards")
        for kind, read in reading.scores(cards, reading.read(cards, pictures)).items():
            print(f"{name:13} {kind:20} {read.words:6.1%} of words, {read.letters:6.1%} of letters")
            for wanted, found in read.misread if args.misread else ():
                print(f"    {wanted!r} as {found!r}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    writer = commands.add_parser("write")
    writer.set_defaults(run=write)
    writer.add_argument("folder", type=Path)
    writer.add_argument("--effects", nargs="+", default=["flame", "blaze"])
    writer.add_argument("--tiers", nargs="+", default=["low", "medium", "high"])
    writer.add_argument("--size", default="1280x720")
    writer.add_argument("--words", type=int, default=60)
    writer.add_argument("--sentences", type=int, default=9)
    writer.add_argument("--seconds", type=int, default=2, help="for which each burns")
    writer.add_argument("--seed", type=int, default=2)
    writer.add_argument("--list", type=Path, default=reading.WORDS, help="other words to draw on")
    scorer = commands.add_parser("score")
    scorer.set_defaults(run=score)
    scorer.add_argument("folder", type=Path)
    scorer.add_argument("--misread", action="store_true", help="list what was read wrongly")
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
