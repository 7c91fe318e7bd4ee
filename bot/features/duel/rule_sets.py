"""The sets of rules that a duel can be played by. To add one, add its record to `RULE_SETS`."""

from dataclasses import dataclass

from bot.engine import Rules
from bot.language import translatable


@dataclass(frozen=True)
class RuleSet:
    name: str  # Translatable. It is also stored with each duel, so it never changes.
    description: str  # Translatable. It follows the name and a colon.
    rules: Rules


CLASSIC = RuleSet(
    translatable("Classic"),
    translatable("aces count 1, and you start with no cards."),
    Rules.CLASSIC,
)
CASINO = RuleSet(
    translatable("Casino"),
    translatable("aces count 1 or 11, and you start with two cards, one face up."),
    Rules.CASINO,
)
# The first is the default. A menu's ids hold each one's position, so add new ones at the end.
RULE_SETS = [CLASSIC, CASINO]
LENGTHS = range(1, 6)  # How many hands can be needed to win a duel.


@dataclass(frozen=True)
class Terms:
    rule_set: RuleSet = RULE_SETS[0]
    first_to: int = 1


def rule_set_named(name: str) -> RuleSet | None:
    return next((rule_set for rule_set in RULE_SETS if rule_set.name == name), None)
