"""Bringing in a file of characters, under the permissions of creating and editing."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from data.actions.characters import require_room
from data.context import Context
from data.ledger.action import Action
from data.transfer.records import Portable, Roster
from data.visibility import lookup
from data.visibility.permissions import (
    require_assessed,
    require_control,
    require_gm,
    require_no_escape,
)
from rules import assessment
from rules.body import keeps_body
from rules.changes.sheets import Imported
from rules.differences import compare
from rules.errors import Refusal
from rules.house import HouseRules
from rules.sheet import Landed, Sheet
from rules.state import State, is_dead
from rules.text import counted, fold, listed
from rules.value import Value, replace

_DETAILED = 3


class Import(Value, frozen=True, tag="import"):
    # Each sheet's owner is a person here, and its `user` is gone.
    characters: tuple[Portable, ...]
    notes: tuple[str, ...] = ()

    def perform(self, action: Action) -> None:
        pairs = self._matched(action)
        require_room(action, sum(old is None for old, _ in pairs))
        action.confirm(
            f"Import {counted(len(pairs), 'character')}?", "Import", *self._preview(action, pairs)
        )
        action.needs_approval = True
        action.disclosure = "nothing" if action.is_gm else "all"
        for old, new in pairs:
            _write(action, old, new, detailed=len(pairs) <= _DETAILED)

    def _matched(self, ctx: Context) -> list[tuple[Sheet | None, Portable]]:
        """Each character with the sheet that it would replace."""
        existing = {(fold(sheet.name), sheet.hidden): sheet for sheet in ctx.known.all()}
        keys = [(fold(new.sheet.name), new.sheet.hidden) for new in self.characters]
        exact = {key: existing.pop(key, None) for key in keys}
        pairs = []
        for (name, hidden), new in zip(keys, self.characters, strict=True):
            old = exact[name, hidden] or existing.pop((name, not hidden), None)
            try:
                if old and old.kind == "player" and new.sheet.hidden:
                    old = None
                sheet = _completed(ctx, old, new)
                _permit(ctx, old, sheet)
                # An export may be older than the rule.
                if old is None and "hurt" not in new.given:
                    lookup.refuse_reserved(sheet.name)
                    lookup.refuse_reserved(sheet.group)
            except Refusal as cause:
                raise Refusal(f"{new.place}: {cause}") from None
            pairs.append((old, replace(new, sheet=sheet)))
        return pairs

    def _preview(self, ctx: Context, pairs: list[tuple[Sheet | None, Portable]]) -> list[str]:
        sheets = [new.sheet for _, new in pairs]
        kinds = Counter(f"{'hidden ' * sheet.hidden}{sheet.kind}" for sheet in sheets)
        lists = {
            "New": [new.sheet.name for old, new in pairs if old is None],
            "⚠️ Replaces": [old.name for old, _ in pairs if old],
            "💀 Dead": [sheet.name for sheet in sheets if is_dead(sheet, ctx.rules)],
        }
        lines = [f"Read {listed([counted(n, f'{kind} character') for kind, n in kinds.items()])}."]
        lines += [f"{label}: {listed(names, most=12)}" for label, names in lists.items() if names]
        if ctx.is_gm and any(
            "kind" not in n.given and n.sheet.kind == "player" for o, n in pairs if not o
        ):
            lines.append("With no kind, a character is a player's, and everyone sees its numbers.")
        lines += self.notes
        for old, new in pairs if len(pairs) <= _DETAILED else pairs[:1]:
            changes = listed([*map(str, compare(old, new.sheet, ctx.rules))], most=12)
            if changes:
                lines.append(f"{new.sheet.name} reads as: {changes}")
        return lines


def prepared(ctx: Context, roster: Roster) -> Import:
    """Turns Discord ids into people, because the request is stored until it is confirmed."""
    notes = [f"Not used: {listed(roster.unused, most=15)}"] if roster.unused else []
    users = [new.user if ctx.is_gm else None for new in roster.characters]
    if not ctx.is_gm and any(new.user not in (None, ctx.caller.user) for new in roster.characters):
        notes.append("The file names another owner. You will own what you import.")
    enrol = cache(ctx.enrol)
    characters = (
        replace(new, user=None, sheet=replace(new.sheet, owner=user and enrol(user)))
        for new, user in zip(roster.characters, users, strict=True)
    )
    return Import(tuple(characters), tuple(notes))


def _completed(ctx: Context, old: Sheet | None, new: Portable) -> Sheet:
    """Who runs a character stays as it was, unless the file says otherwise."""
    sheet, given = new.sheet, new.given
    for field in ("kind", "hidden", "group") if old else ():
        if field not in given:
            sheet = replace(sheet, **{field: getattr(old, field)})
    if sheet.hidden and sheet.kind == "player":
        if "kind" in given and "hidden" in given:
            raise Refusal("A player character can't be hidden. Make its kind major or minor.")
        sheet = replace(sheet, hidden=False) if "kind" in given else replace(sheet, kind="minor")
    if "auto_assess" not in given:
        sheet = replace(sheet, auto_assess=old.auto_assess if old else sheet.kind != "player")
    if sheet.kind == "player":
        sheet = replace(sheet, group="", owner=sheet.owner or (old and old.owner) or ctx.enrol())
    else:
        sheet = replace(sheet, owner=None)
    # An export has `hurt`, and numbers that explain its state. A hand-made file may have neither.
    return sheet if "hurt" in given else _in_state(sheet, new.state, ctx.rules)


def _in_state(sheet: Sheet, state: State | None, rules: HouseRules) -> Sheet:
    if state == "dead" and not is_dead(sheet, rules) and sheet.body_now > 0:
        return replace(sheet, slain_by="imported as dead")
    return replace(sheet, hurt=True) if state == "hurt" and sheet.kind == "minor" else sheet


def _permit(ctx: Context, old: Sheet | None, new: Sheet) -> None:
    if old and not ctx.is_gm:
        require_control(ctx, old, "replace them")
        require_assessed(ctx, old)
        require_no_escape(ctx, old, new)
    if new.kind != "player":
        require_gm(ctx, "import a major, minor or hidden character")
    elif not ctx.owns(new):
        require_gm(ctx, "import a character for someone else")


def _waiting(action: Action, old: Sheet | None, new: Sheet) -> Iterator[Landed]:
    """A blow that the old sheet also has stays the same blow, so that its buttons still work."""
    known = list(old.waiting if old else ())
    for position, blow in enumerate(new.waiting):
        same = next((b for b in known if replace(b, token="", entry=0, since=0) == blow), None)
        known = known[known.index(same) + 1 :] if same else []
        token = action.token(f"{new.id}:{position}")
        yield same or replace(blow, token=token, entry=action.entry_id, since=action.caller.now)


def _write(action: Action, old: Sheet | None, new: Portable, *, detailed: bool) -> None:
    number = old.id if old else action.new_id()
    sheet = replace(new.sheet, id=number)
    sheet = replace(sheet, waiting=tuple(_waiting(action, old, sheet)))
    # No file has these, since the rest of each is the GM's secret.
    sheet = replace(sheet, incoming=old.incoming if old else ())
    if old:
        action.clear_wounds(number)
    action.save(old, sheet)
    for wound in new.wounds:
        action.add_wound(replace(wound, character=number))
    # A sheet that was the GM's must not have its old values read out.
    details = (
        compare(old if old and old.kind == sheet.kind else None, sheet, action.rules)
        if detailed
        else ()
    )
    action.events.append(Imported(sheet.who, details))
    if detailed:
        action.show(old or sheet)
    # Blows can't wait in a ruleset that has no choices, or on the dead.
    harm = assessment.drain(
        sheet, action.rules, action.totals, everything=not keeps_body(sheet, action.rules)
    )
    if harm.events:
        action.take(sheet, harm)
    if sheet.incoming:
        action.settle(sheet, harm.sheet)
