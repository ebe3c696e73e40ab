"""How long each top-level statement may take, given how long the earlier ones took."""

_HURRIED_SHARE = 1 / 32
_SHORTEST = 0.05
# Of a whole load, in limits of one statement. Past these, in turn: only quick statements run, no new one
# does, and not even one that ran in an earlier child.
_HURRY, _GIVE_UP, _GIVE_UP_REPLAYS = 10, 20, 60


class TimeBudget:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._spent = 0.0

    def allowance(self, is_replay: bool) -> float:
        """Zero for a statement that is not to run."""
        if self._spent > (_GIVE_UP_REPLAYS if is_replay else _GIVE_UP) * max(self._seconds, 1):
            return 0.0
        if is_replay:  # what only just made it the first time must not fail now
            return 2 * self._seconds
        if self._spent > _HURRY * self._seconds:
            return max(self._seconds * _HURRIED_SHARE, min(self._seconds, _SHORTEST))
        return self._seconds

    def spend(self, seconds: float) -> None:
        self._spent += seconds
