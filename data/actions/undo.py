"""Taking entries back. An undo is a new entry that restores what each change replaced."""

from collections import Counter
from itertools import islice

from data.actions.characters import require_room
from data.context import Context
from data.db.entries import Entry
from data.ledger.action import Action
from data.ledger.undo import restore, with_assessments, with_later
from data.visibility import audience
from rules.body import keeps_body
from rules.changes.sheets import StateChanged
from rules.errors import Refusal
from rules.events import Undid, subjects
from rules.state import is_dead, state
from rules.text import counted, fold, quote
from rules.value import Value, replace

# The same words whatever is in the way, so that a secret entry can't be told from another.
_ASK_THE_GM = "That can't be undone from your side of the screen. Ask the GM."
_MESSAGES_MARKED = 25


class Undo(Value, frozen=True, tag="undo"):
    ref: str | None = None

    def perform(self, action: Action) -> None:
        entry = _latest(action) if self.ref is None else _named(action, self.ref)
        together = with_assessments(action, {entry.id})
        doomed = with_later(action, together)
        if not action.is_gm:
            _permit_player(action, entry, doomed, alone=len(doomed) == len(together))
        action.kind, action.disclosure = "undo", entry.disclosure
        action.events += [Undid(e.ref, e.disclosure, e.contents.events) for e in doomed]
        restore(action, doomed)
        _refuse_impossible(action)
        warnings = _bystanders(action)
        reaches_further = len(doomed) > len(together) or sum(e.kind != "assess" for e in doomed) > 1
        if action.is_gm and reaches_further:
            others = tuple(audience.gm_report(action, e) for e in doomed if e.id != entry.id)
            title = f"Undo {counted(len(others), 'other entry', 'other entries')} as well?"
            action.confirm(title, "Undo all", *warnings, "These build on it:", entries=others)
        elif warnings:
            action.confirm("Go back to the earlier rules?", "Undo it", *warnings)
        undone = [replace(entry, undone=True) for entry in doomed]
        for entry in undone:
            action.entries.update(entry)
        action.undone = undone[-_MESSAGES_MARKED:]


def undoable(ctx: Context, most: int) -> list[Entry]:
    """The newest entries that are the caller's to ask for."""
    if ctx.is_gm:
        return list(islice(ctx.entries.undoable(), most))
    own = ctx.entries.undoable_by(ctx.person, as_gm=False)
    return list(islice((entry for entry in own if not entry.rolled), most))


def _latest(ctx: Context) -> Entry:
    entry = next(ctx.entries.undoable_by(ctx.person, as_gm=ctx.is_gm), None)
    if entry is None:
        raise Refusal("You have no change to undo. /history lists every entry.")
    return entry


def _named(ctx: Context, typed: str) -> Entry:
    entry = ctx.entries.by_ref(fold(typed).removeprefix("entry ").partition(" ")[0])
    if entry is None or audience.report(ctx, entry) is None:
        raise Refusal(f"There is no entry {quote(typed)}. /history lists them.")
    if entry.undone:
        raise Refusal("That has already been undone.")
    if entry.kind == "undo":
        raise Refusal("An undo can't be undone. Give the command again instead.")
    if entry.kind not in ("change", "assess"):
        raise Refusal("That entry has nothing that can be taken back.")
    return entry


def _permit_player(ctx: Context, entry: Entry, doomed: list[Entry], *, alone: bool) -> None:
    if entry.actor != ctx.person or entry.by_gm:
        raise Refusal("You can only undo your own entries. Ask the GM.")
    if entry.rolled:
        raise Refusal("Dice had a part in that, so only a GM can undo it.")
    if not alone or any(e.actor != ctx.person or e.rolled or e.by_gm for e in doomed):
        raise Refusal(_ASK_THE_GM)


def _refuse_impossible(action: Action) -> None:
    """Entries that touched none of the same things can still leave no room for the old state."""
    changed = {c.id: c.after for c in action.changes.values() if c.entity == "character"}
    stored = {sheet.id: sheet for sheet in action.characters.all()}
    final = {number: sheet for number, sheet in (stored | changed).items() if sheet}
    require_room(action, len(final) - len(stored))
    names = Counter((fold(sheet.name), sheet.hidden) for sheet in final.values())
    for sheet in final.values():
        if sheet.id in changed and names[fold(sheet.name), sheet.hidden] > 1:
            raise Refusal(f"Another character is now called {sheet.name}. Rename them first.")
        if sheet.waiting and (is_dead(sheet, action.rules) or not keeps_body(sheet, action.rules)):
            raise Refusal(
                "That would leave a blow waiting under rules that can't settle it. "
                "Use /gm assess, or undo the later change of rules, first."
            )
    wounds = (c.after for c in action.changes.values() if c.entity == "wound" and c.after)
    if any(wound.character not in final for wound in wounds):
        raise Refusal("That wound's character has since been deleted. Undo that first.")


def _bystanders(action: Action) -> list[str]:
    """Those whom going back to earlier rules would kill, revive or otherwise change."""
    if action.rules == action.campaign.rules:
        return []
    warnings, named = [], {who.id for who in subjects(action.events)}
    for sheet in action.characters.all():
        was, now = state(sheet, action.campaign.rules), state(sheet, action.rules)
        # Whoever the change of rules itself affected was named when it was made.
        if was != now and sheet.id not in named:
            warnings.append(f"{sheet.name}: {was} → {now}")
            action.events.append(StateChanged(sheet.who, now))
    return warnings
