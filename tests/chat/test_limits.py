from bot.chat.router import Limiter
from bot.runtime.backoff import Backoff


def test_sixty_at_once_and_then_two_a_second():
    limiter = Limiter()
    assert sum(limiter.allows(1, 0) for _ in range(100)) == 60
    assert limiter.allows(2, 0)
    assert sum(limiter.allows(1, 5) for _ in range(100)) == 10


def test_idle_members_are_dropped_from_memory():
    limiter = Limiter()
    for second in range(1000):
        limiter.allows(second, second)
    assert len(limiter._full_at) == 1


def test_a_day_of_failures_stays_far_below_a_thousand_tries():
    backoff, clock, tries = Backoff(), 0, 0
    while clock < 86_400:
        clock += backoff.next_wait(clock) + 0.1
        tries += 1
    assert tries < 300
    assert backoff.next_wait(clock + 3600) == 2
