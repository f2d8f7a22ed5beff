"""Changing the rules under characters who are already hurt."""

from data.ledger.action import Action
from data.visibility.permissions import require_gm
from rules import assessment, body, house_options
from rules.changes.campaign import HouseRuleSet
from rules.changes.sheets import StateChanged
from rules.errors import Refusal
from rules.house import HouseRules
from rules.state import is_helpless, state
from rules.text import counted
from rules.value import Value


class SetHouseRule(Value, frozen=True, tag="houserule"):
    name: str
    value: str

    def perform(self, action: Action) -> None:
        require_gm(action)
        action.disclosure = "nothing"
        name = house_options.read_option(self.name)
        new = house_options.with_option(action.rules, name, self.value)
        was, now = (house_options.shown(rules, name) for rules in (action.rules, new))
        if was == now:
            raise Refusal(f"{name} is already {now}.")
        action.events.append(HouseRuleSet(name, was, now))
        change_rules(action, new, f"Set {name} to {now}?")


def change_rules(action: Action, new: HouseRules, title: str) -> None:
    """Says whose state would change and asks first. No field of any sheet is dropped."""
    old, warnings = action.rules, []
    visible = {sheet.id for sheet in action.known.all()}
    for sheet in action.characters.all():
        lines = []
        if sheet.waiting and not body.keeps_body(sheet, new):
            if action.is_gm or sheet.kind == "player":
                blows = counted(len(sheet.waiting), "waiting blow follows", "waiting blows follow")
                lines.append(f"{blows} the guideline")
            action.take(sheet, assessment.drain(sheet, old, action.totals, everything=True))
        was, now = state(sheet, old), state(action.current(sheet), new)
        if was != now:
            lines.append(f"{was} → {now}")
            action.events.append(StateChanged(sheet.who, now))
            # Someone whom the new rules kill has no choices left to make.
            harm = assessment.drain(action.current(sheet), new, action.totals)
            action.take(action.current(sheet), harm)
        if lines and sheet.id in visible:
            warnings.append(f"{sheet.name}: {'; '.join(lines)}")
    if warnings:
        action.confirm(title, "Change it", "This would affect:", *warnings)
    action.set_rules(new)
    for sheet in map(action.current, action.characters.waiting()):
        if sheet.incoming and is_helpless(sheet, new):
            action.settle(sheet, sheet)
