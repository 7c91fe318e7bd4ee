"""The arguments of `blackjack solitaire`, `serve` and `join`."""

import argparse
import itertools
import random
import re

from bot.console import protocol
from bot.console.client import DuelClient
from bot.console.server import DuelServer
from bot.console.solitaire import BlackjackSolitaire
from bot.console.terminal import printable
from bot.engine import Deck, Refusal, Rules, Solitaire
from bot.engine.duel import NUMBERS, random_draws

_DAY = 86_400


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add the three subcommands. Each sets `run`, which returns an exit status."""
    solitaire = commands.add_parser("solitaire", help="play solitaire in this terminal")
    deal = solitaire.add_mutually_exclusive_group()
    deal.add_argument("--seed", type=int, metavar="N", help="repeat a deal")
    deal.add_argument("--deck", type=_deck, help='20 to 52 cards in order: "7H 3C 5D ..."')
    solitaire.add_argument("--review", action="store_true", help="end with the coach's review")
    solitaire.set_defaults(run=_solitaire)

    serve = commands.add_parser("serve", help="deal one duel over TCP")
    join = commands.add_parser("join", help="take a seat at a duel")
    for parser in serve, join:
        parser.add_argument("--host", default=protocol.DEFAULT_HOST, help="default: %(default)s")
        parser.add_argument(
            "--port", type=port, default=protocol.DEFAULT_PORT, help="default: %(default)s"
        )
    serve.add_argument("--soft-aces", action="store_true", help="aces count 1 or 11")
    serve.add_argument("--two-cards", action="store_true", help="start with two cards each")
    serve.add_argument("--face-up", action="store_true", help="first cards are face up")
    serve.add_argument("--seed", type=int, metavar="N", help="repeat the draws")
    serve.add_argument("--draws", type=_draws, default=[], help="the first draws: 9,6,10,4,8")
    serve.add_argument(
        "--timeout", type=_seconds, default=300, help="seconds for a turn (default: 300)"
    )
    serve.set_defaults(run=_serve)
    join.add_argument("--auto", action="store_true", help="let the dealer's strategy play")
    join.set_defaults(run=_join)


def _solitaire(args: argparse.Namespace) -> int:
    deck = args.deck or Deck.shuffled(_seeded(args))
    return 1 if BlackjackSolitaire(deck, review=args.review).play() is None else 0


def _serve(args: argparse.Namespace) -> int:
    rules = Rules(args.soft_aces, args.two_cards, args.face_up)
    draws = itertools.chain(args.draws, iter(random_draws(_seeded(args)), None))
    DuelServer(args.host, args.port, rules, draws.__next__, args.timeout).run()
    return 0


def _join(args: argparse.Namespace) -> int:
    strategy = None
    if args.auto:
        from bot.coach import dealer  # Late, because the coach loads numpy.

        strategy = dealer.best_action
    DuelClient(args.host, args.port, strategy).run()
    return 0


def _seeded(args: argparse.Namespace) -> random.Random | None:
    return None if args.seed is None else random.Random(args.seed)


def _deck(text: str) -> Deck:
    try:
        return Solitaire(Deck.parse(text)).deck
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def _whole(text: str, allowed: range, what: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) not in allowed:
        raise argparse.ArgumentTypeError(
            f'"{printable(text)}" is not {what}. Use a number from {allowed[0]} to {allowed[-1]}.'
        )
    return int(text)


def port(text: str) -> int:
    """An argparse type."""
    return _whole(text, range(1, 65536), "a port")


def _draws(text: str) -> list[int]:
    return [_whole(part, NUMBERS, "a draw") for part in text.replace(",", " ").split()]


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not 0 < float(text) <= _DAY:
        raise argparse.ArgumentTypeError(f"Give a number of seconds above 0, up to {_DAY}.")
    return float(text)
