"""The presses that cost nothing when they are made by accident. Every other press has a cost.

A cost is a move, a record, a run, a result or an answer given away, a changed setting, or a post.
"""

HARMLESS = {
    # Only a player's press redraws a duel's result, and a player is refused this.
    "duel.next",
    # They only ask.
    "cup.ask",
    "duel.ask",
    "sol.ask",
    "sol.warn",
    # They only show something.
    "contest.compare",
    "duel.hand",
    "duel.look",
    "duel.rules",
    "forget.no",
    "help.more",
    "history.open",
    "learn.tips",
    "night.ask",
    "review.compare",
    "setup.open",
    "setup.page",
    "setup.zone",
    "history.page",
    "learn.open",
    "learn.show",
    "party.board",
    "puzzle.next",
    "puzzle.open",
    "rank.month",
    "rank.page",
    "rank.table",
    "review.back",
    "review.coach",
    "review.top",
    "review.try",
    "sol.compare",
    "sol.review",
    "sol.rules",
    "sol.show",
}


# A second tap must not take the first back, even where that costs nothing.
UNDONE_BY = {
    "duel.ask": {"duel.look"},
    "night.skip": {"night.skip"},
    "review.compare": {"review.compare"},
    "review.coach": {"review.top"},
    "review.try": {"review.top", "review.back"},
    "setup.page": {"setup.page"},
    "sol.ask": {"sol.show"},
    "sol.hint": {"sol.show"},
    "sol.warn": {"sol.show"},
}
