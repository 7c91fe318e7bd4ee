"""Blackjack Solitaire at a prompt."""

import re

from bot.console import words
from bot.console.terminal import Style, ask, paint, printable, say
from bot.engine import Card, Deck, Refusal, Solitaire, SolitaireView, UnknownSlot
from bot.engine.board import SLOTS
from bot.render.grid import grid

_RANGE = f"from {SLOTS[0]} to {SLOTS[-1]}"
_SCORING = """\
Two-card 21 scores 10, other 21s 7; 20 to 17 score 5 to 2; less scores 1, a bust 0.
Try to beat 30. Enter ? for a hint; Ctrl-C leaves."""


class BlackjackSolitaire:
    """One game, on a fresh shuffle unless a deck is given."""

    def __init__(self, deck: Deck | None = None, *, review: bool = False) -> None:
        self._game = Solitaire(deck or Deck.shuffled())
        self._review = review
        self._hinted = False

    def play(self) -> int | None:
        """Play to the end and return the score, or None if the player leaves first."""
        say("Blackjack Solitaire: build rows and columns of 21.", Style.BOLD)
        say(_SCORING)
        try:
            while not self._game.is_over:
                self._take_turn(self._game.view())
        except (EOFError, KeyboardInterrupt):
            say("\nYou left before the grid was full. Goodbye!")
            return None
        self._show_result(self._game.view())
        return self._game.score

    def _take_turn(self, view: SolitaireView) -> None:
        assert view.card
        say(f"\n{grid(view, _coloured)}\n\n{words.totals(view)}\n")
        while True:
            say(f"Card to place: {_coloured(view.card, str(view.card))}. Choose a slot (1-20).")
            answer = ask()
            if answer == "?":
                self._show_hint(view)
                continue
            try:
                self._game = self._game.place(_slot(answer))
            except Refusal as refusal:
                say(str(refusal), Style.YELLOW)
            else:
                return

    # The coach loads numpy and its words load Babel, so both wait until after the first board.
    def _show_hint(self, view: SolitaireView) -> None:
        from bot.coach.hints import hint
        from bot.language import ENGLISH
        from bot.render import advice

        self._hinted = True
        say(advice.hint(ENGLISH, hint(view)), Style.GREEN)

    def _show_result(self, view: SolitaireView) -> None:
        say(f"\n{grid(view, _coloured)}\n\n{words.hand_points(view)}\n")
        total = f"{words.points(view.score)}, {words.against_mark(view.score)}"
        if self._hinted:
            total += " (with hints)"
        say(f"Game over! You scored {total}.", Style.BOLD)

        from bot.coach import reviews

        say(words.against_par(view.score, reviews.par(self._game.deck)))
        if self._review:
            self._show_review()

    def _show_review(self) -> None:
        from bot.coach import reasons, reviews
        from bot.language import ENGLISH
        from bot.render import advice
        from bot.render.reasons import why

        review = reviews.review(self._game)
        say(f"\nReview: {advice.verdict(ENGLISH, review, hinted=self._hinted)}", Style.BOLD)
        say(advice.course(ENGLISH, review))
        for move in review.mistakes[:3]:
            say(f"\n{advice.mistake(ENGLISH, move)}")
            if reason := reasons.explain(move.view, move.best, move.slot):
                say(why(ENGLISH, reason))
            say(grid(move.view, _coloured))


class BlackjackSolitaireStart:
    """The entry point of the specification."""

    @staticmethod
    def main() -> None:
        BlackjackSolitaire().play()


def _coloured(card: Card, label: str) -> str:
    return paint(label, Style.RED if card.suit in "HD" else Style.BOLD)


def _slot(answer: str) -> int:
    if not answer:
        raise UnknownSlot(f"The line was empty. Type a slot number {_RANGE}.")
    if not (match := re.fullmatch(r"(-?)([0-9]+)", answer)):
        raise UnknownSlot(f'"{printable(answer)}" is not a number. Type a slot {_RANGE}, or ?.')
    digits = match[2].lstrip("0") or "0"
    if len(digits) > 9:
        raise UnknownSlot(f"That number is far too large. Slots go {_RANGE}.")
    if (slot := int(match[1] + digits)) not in SLOTS:
        raise UnknownSlot(f"There is no slot {slot}. Slots go {_RANGE}.")
    return slot
