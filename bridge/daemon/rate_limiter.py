"""A limit on how often somebody may do something."""

from collections.abc import Callable, Hashable

MOST_KEPT = 10_000


class RateLimiter:
    """A token bucket for each key: it may spend `burst` at once, and earns them back at `rate` a second."""

    def __init__(self, burst: int, rate: float, now: Callable[[], float]) -> None:
        self._burst, self._cost, self._now = burst, 1 / rate, now
        self._repaid_at: dict[Hashable, float] = {}

    def allows(self, key: Hashable) -> bool:
        return self._repaid_at.get(key, float("-inf")) - self._now() <= (self._burst - 1) * self._cost + 1e-6

    def spend(self, key: Hashable) -> None:
        now = self._now()
        self._repaid_at[key] = max(now, self._repaid_at.pop(key, now)) + self._cost
        if len(self._repaid_at) > MOST_KEPT:
            del self._repaid_at[next(iter(self._repaid_at))]
