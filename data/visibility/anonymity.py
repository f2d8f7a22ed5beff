"""Taking erased characters out of what stays, which belongs to other people."""

import re
from collections.abc import Iterable, Mapping, Sequence

from data.db.entries import Contents
from data.visibility.audience import without_numbers
from rules.dice.roller import Roll
from rules.events import ROLLED_BY, Assessed, Blow, Check, Event, Healed, Undid
from rules.sheet import Sheet, Who
from rules.text import fold
from rules.value import replace

SOMEONE = "Someone"


class Unnamer:
    def __init__(self, erased: Mapping[int, Sequence[Sheet]], others: Iterable[str]) -> None:
        """`erased` has each one's versions, and `others` are the names that must stay."""
        self._ids = erased.keys()
        self._kept = set(map(fold, others))
        names = {tuple(sheet.name.split()) for versions in erased.values() for sheet in versions}
        # The first words of a name are enough to mean it.
        self._gone = {fold(" ".join(name[: n + 1])) for name in names for n in range(len(name))}
        longest_first = sorted({*self._gone, *self._kept}, key=len, reverse=True)
        spellings = (re.escape(name).replace("'", "['’]") for name in longest_first)
        self._names = re.compile(
            rf"(?<!\w)(?:{'|'.join(spellings) or '(?!)'})(?!\w)", re.IGNORECASE
        )

    def text(self, text: str) -> str:
        return self._names.sub(
            lambda name: name[0] if fold(name[0]) in self._kept else SOMEONE, text
        )

    def contents(self, contents: Contents) -> Contents:
        return replace(
            contents,
            events=tuple(map(self._event, contents.events)),
            standings=tuple(now for now in contents.standings if now.who.id not in self._ids),
            note=self.text(contents.note),
        )

    def _is_erased(self, who: Who | None) -> bool:
        return who is not None and who.id in self._ids

    def _who(self, who: Who | None) -> Who | None:
        return replace(who, name=SOMEONE) if who and self._is_erased(who) else who

    def _roll(self, roll: Roll | None, by: Who | None) -> Roll | None:
        """Its reading names a skill or a weapon from their sheet."""
        return replace(roll, reading="") if roll and self._is_erased(by) else roll

    def _event(self, event: Event) -> Event:
        match event:
            case Undid():
                return replace(event, events=tuple(map(self._event, event.events)))
            case Check():
                roll, against = (
                    self._roll(event.roll, event.who),
                    self._roll(event.against, event.rival),
                )
                return Check(
                    self._who(event.who), roll, self._who(event.rival), against, event.verdict
                )
            case Blow():
                return self._blow(event)
            case _ if not self._is_erased(event.who):
                return event
            case Assessed() | Healed():
                return replace(event, who=self._who(event.who))
            case _:
                return replace(without_numbers(event), who=self._who(event.who))

    def _blow(self, blow: Blow) -> Blow:
        sides = {"attacker": blow.attacker, "target": blow.who, "nobody": None}
        return replace(
            blow,
            who=self._who(blow.who),
            attacker=self._who(blow.attacker),
            means="" if self._is_erased(blow.attacker) else blow.means,
            steps=tuple(
                replace(step, roll=self._roll(step.roll, sides[ROLLED_BY[step.role]]))
                for step in blow.steps
            ),
        )
