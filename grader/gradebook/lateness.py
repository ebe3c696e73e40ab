"""Times as people and Moodle write them, and what being late costs. All times are on the course's clock."""

import math
import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from grader.gradebook.records import LatePolicy

_ENGLISH = "january february march april may june july august september october november december"
_HEBREW = "ינואר פברואר מרץ אפריל מאי יוני יולי אוגוסט ספטמבר אוקטובר נובמבר דצמבר"
_MONTHS = {
    spelling: number
    for number, (english, hebrew) in enumerate(zip(_ENGLISH.split(), _HEBREW.split(), strict=True), 1)
    for spelling in (english, english[:3], hebrew, f"ב{hebrew}")
} | {"מרס": 3}
_CLOCK = r",? (?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))? ?(?P<half>[ap]m)?"
_WORDED = re.compile(rf"(?:\D+ )?(?P<day>\d\d?) (?P<month>\D+?),? (?P<year>\d{{4}}){_CLOCK}")
_AMERICAN = re.compile(rf"(?:\D+ )?(?P<month>[a-z]+)\.? (?P<day>\d\d?),? (?P<year>\d{{4}}){_CLOCK}")
_NUMBERED = re.compile(rf"(?:\D+ )?(?P<day>\d\d?)[./](?P<month>\d\d?)[./](?P<year>\d{{4}}){_CLOCK}")


def is_day_first(texts: Iterable[str]) -> bool | None:
    """Whether 04/01/2027 is in January, where the other dates of its column tell."""
    dates = filter(None, (_NUMBERED.fullmatch(" ".join(text.lower().split())) for text in texts))
    orders = {int(date["day"]) > 12 for date in dates if max(int(date["day"]), int(date["month"])) > 12}
    return orders.pop() if len(orders) == 1 else None


def read_time(text: str, *, day_first: bool | None = None) -> datetime | None:
    """None for what is not a time, or may be either of two. A date alone means the end of that day."""
    text = " ".join(text.split())
    try:
        if found := _WORDED.fullmatch(text.lower()) or _AMERICAN.fullmatch(text.lower()):
            return _on_clock(found, int(found["day"]), _MONTHS.get(found["month"], 0))
        if found := _NUMBERED.fullmatch(text.lower()):
            day, month = int(found["day"]), int(found["month"])
            if max(day, month) > 12 or day == month:
                day_first = month <= 12
            elif day_first is None:
                return None
            return _on_clock(found, *((day, month) if day_first else (month, day)))
        text = text.replace("/", "-")
        time = datetime.fromisoformat(text if len(text) > len("2027-01-31") else f"{text} 23:59:59")
    except ValueError:
        return None
    return time.astimezone().replace(tzinfo=None) if time.tzinfo else time


def _on_clock(found: re.Match[str], day: int, month: int) -> datetime:
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "pm")
    return datetime(int(found["year"]), month, day, hour, int(found["minute"]), int(found["second"] or 0))


def days_late(policy: LatePolicy, due: datetime, submitted: datetime) -> int:
    """Days begun since `due`. Work due at 23:59 is on time all through that minute."""
    past = submitted.replace(second=0, microsecond=0) - due.replace(second=0, microsecond=0)
    return math.ceil(past / timedelta(days=1)) if past > timedelta(minutes=policy.grace_minutes) else 0


def deadline(policy: LatePolicy, extensions: Iterable[datetime | None]) -> datetime | None:
    """No extension, from the staff or from the roster, can make a deadline earlier."""
    return policy.due and max([policy.due, *filter(None, extensions)])


def percent_lost(policy: LatePolicy, days: int) -> float:
    if policy.max_days is not None and days > policy.max_days:
        return 100
    return min(100, days * policy.percent_per_day)


def is_same_time(first: str, second: str) -> bool:
    """To the minute, as a spreadsheet drops the seconds."""
    if not (first and second):
        return False
    one, other = read_time(first), read_time(second)
    return one.replace(second=0) == other.replace(second=0) if one and other else first == second
