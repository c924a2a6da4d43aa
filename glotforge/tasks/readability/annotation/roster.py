"""Whose ratings count, and under which name, once the organiser's decisions are applied in order."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Action = Literal["withdraw", "restore", "merge", "separate"]


class Decision(NamedTuple):
    """`restore` undoes `withdraw`, and `separate` undoes `merge`. Only a merge has an `into`."""

    action: Action
    rater: str
    into: str | None = None
    time: str = ""


class Roster:
    """Merged names are one rater, who is withdrawn or restored as a whole."""

    def __init__(self, decisions: Iterable[Decision]) -> None:
        self.withdrawn: set[str] = set()
        self.merged: dict[str, str] = {}
        for action, rater, into, _ in decisions:
            if action == "withdraw":
                self.withdrawn.add(rater)
            elif action == "restore":
                self.withdrawn.remove(rater)
            elif into is not None:
                self.merged[rater] = into
            else:
                del self.merged[rater]

    def main_name(self, name: str) -> str:
        """The name under which this one's ratings count."""
        while name in self.merged:
            name = self.merged[name]
        return name

    def allows(self, decision: Decision, names: Iterable[str]) -> bool:
        """Only raters who count can be merged, so merges form no loop and hide no withdrawal."""
        counted = set(names) - self.withdrawn - self.merged.keys()
        if decision.action == "merge":
            return len({decision.rater, decision.into} & counted) == 2
        choices = {"withdraw": counted, "restore": self.withdrawn, "separate": set(self.merged)}
        return decision.into is None and decision.rater in choices[decision.action]
