"""Taking erased characters out of what stays, which belongs to other people."""

import re
from bisect import bisect
from collections.abc import Iterable, Mapping, Set

from msgspec import json

from data.db.tables.entries import Contents
from data.visibility.audience import without_numbers
from rules import limits
from rules.changes.campaign import Shelved
from rules.changes.effects import EffectAdded, EffectEnded, Suffered, TurnLost
from rules.changes.sheets import Created, Edited, Imported, Overruled
from rules.dice.roller import Roll
from rules.differences import Difference
from rules.effects.tolls import Toll
from rules.events import ROLLED_BY, Assessed, Blow, Check, Event, Healed, Undid, subjects
from rules.scene import Scene
from rules.sheet import Effect, Sheet, Who
from rules.text import fold
from rules.value import replace

SOMEONE = "Someone"
_ARTICLES = ("the", "a", "an")
_ID = re.compile('"id":([0-9]{1,19})')
_WORD_START, _WORD_END = re.compile(r"(?<!\w)"), re.compile(r"(?!\w)")


class Unnamer:
    def __init__(self, erased: Mapping[int, Set[str]], others: Iterable[str]) -> None:
        """`erased` has each one's names, and `others` are the names that must stay."""
        self._ids = erased.keys()
        self._kept = set(others)
        self.names = {name for names in erased.values() for name in names}
        first_words = {name.split()[0] for name in self.names}
        in_use = {*_ARTICLES, *(fold(name.split()[0]) for name in self._kept)}
        self._whole = self.names | self._kept
        self._familiar = self._whole | {w for w in first_words if fold(w) not in in_use}
        # As JSON has them.
        self._stored = [json.encode(name).decode()[1:-1] for name in self.names]

    def is_in(self, stored: str) -> bool:
        """An entry may have them under a name from before anyone owned them."""
        ids = map(int, _ID.findall(stored))
        return any(number in self._ids for number in ids) or any(
            name in stored for name in self._stored
        )

    def text(self, text: str, *, about_them: bool = False) -> str:
        """Letter for letter, so that a character called Will takes no “will” with them.

        A first name alone is taken to be theirs only in what is `about_them`.
        """
        names, parts, done = self._familiar if about_them else self._whole, [], 0
        ends = [end.start() for end in _WORD_END.finditer(text)]
        for start in (start.start() for start in _WORD_START.finditer(text)):
            near = ends[bisect(ends, start) : bisect(ends, start + limits.NAME_LENGTH)]
            name = next((text[start:end] for end in reversed(near) if text[start:end] in names), "")
            if name and start >= done:
                parts += [text[done:start], name if name in self._kept else SOMEONE]
                done = start + len(name)
        return "".join(parts) + text[done:]

    def thing(self, old: Sheet | Scene) -> Sheet | Scene:
        return self.sheet(old) if isinstance(old, Sheet) else self.scene(old)

    def sheet(self, sheet: Sheet) -> Sheet:
        conditions = tuple(map(self.text, sheet.conditions))
        return replace(sheet, conditions=conditions, effects=self._effects(sheet.effects))

    def scene(self, scene: Scene) -> Scene:
        def toll(old: Toll) -> Toll:
            return replace(old, counted=self._effects(old.counted), ended=self._effects(old.ended))

        trail = (replace(step, tolls=tuple(map(toll, step.tolls))) for step in scene.trail)
        return replace(scene, trail=tuple(trail))

    def contents(self, contents: Contents) -> Contents:
        about_them = any(map(self._is_erased, subjects(contents.events, others=True)))
        return replace(
            contents,
            events=tuple(map(self._event, contents.events)),
            standings=tuple(
                replace(
                    now,
                    conditions=tuple(map(self.text, now.conditions)),
                    effects=self._effects(now.effects),
                )
                for now in contents.standings
                if now.who.id not in self._ids
            ),
            note=self.text(contents.note, about_them=about_them),
        )

    def _difference(self, line: Difference | str) -> Difference | str:
        if isinstance(line, str):
            return self.text(line) if line.startswith("Conditions") else line
        if line.what not in ("Conditions", "Effects", "Companion of"):
            return line
        return Difference(line.what, line.before and self.text(line.before), self.text(line.after))

    def _is_erased(self, who: Who | None) -> bool:
        return who is not None and who.id in self._ids

    def _who(self, who: Who | None) -> Who | None:
        return replace(who, name=SOMEONE) if who and self._is_erased(who) else who

    def _roll(self, roll: Roll | None, by: Who | None) -> Roll | None:
        """Its reading names a skill or a weapon from their sheet."""
        if roll and roll.effects:
            roll = replace(roll, effects=tuple((self.text(name), n) for name, n in roll.effects))
        return replace(roll, reading="") if roll and self._is_erased(by) else roll

    def _effects(self, effects: Iterable[Effect]) -> tuple[Effect, ...]:
        return tuple(replace(effect, name=self.text(effect.name)) for effect in effects)

    def _with_free_text(self, event: Event) -> Event:
        """What someone typed may name the erased, whomever it befell."""
        match event:
            case Overruled() | Imported() | Created() | Edited():
                return replace(event, differences=tuple(map(self._difference, event.differences)))
            case EffectAdded():
                return replace(event, effect=self._effects([event.effect])[0])
            case EffectEnded() | TurnLost():
                return replace(event, name=self.text(event.name))
            case Suffered():
                return replace(
                    event,
                    name=self.text(event.name),
                    resisted=self._roll(event.resisted, event.who),
                )
            case Healed():
                return replace(
                    event, healer=self._who(event.healer), roll=self._roll(event.roll, event.healer)
                )
        return event

    def _event(self, event: Event) -> Event:
        match event := self._with_free_text(event):
            case Undid():
                return replace(event, events=tuple(map(self._event, event.events)))
            case Check():
                roll, against = (
                    self._roll(event.roll, event.who),
                    self._roll(event.against, event.rival),
                )
                return Check(
                    self._who(event.who),
                    roll,
                    self._who(event.rival),
                    against,
                    event.verdict,
                    event.called,
                )
            case Blow():
                return self._blow(event)
            case Shelved():
                return event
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
            unrolled=blow.unrolled
            and replace(blow.unrolled, damage=self._roll(blow.unrolled.damage, blow.attacker)),
            means="" if self._is_erased(blow.attacker) else blow.means,
            steps=tuple(
                replace(step, roll=self._roll(step.roll, sides[ROLLED_BY[step.role]]))
                for step in blow.steps
            ),
        )
