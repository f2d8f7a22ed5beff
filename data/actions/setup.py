"""A campaign's settings."""

from typing import Literal

from data.actions.rule_changes import change_rules
from data.ledger.action import Action
from data.visibility.permissions import require_manager
from rules.changes.campaign import RulesetChanged, SetupSaved
from rules.errors import Refusal
from rules.house import Ruleset
from rules.value import Value, replace


class Setup(Value, frozen=True, tag="setup"):
    ruleset: Ruleset | None = None
    gm_role: int | None = None
    gm_channel: int | None = None
    clear: Literal["gm_role", "gm_channel"] | None = None

    def perform(self, action: Action) -> None:
        require_manager(action)
        if self.gm_role == action.caller.server:
            raise Refusal("With @everyone as the GM role nothing would be secret. Pick another.")
        if self.clear and getattr(self, self.clear):
            raise Refusal(f"Either set {self.clear} or clear it, not both.")
        if self.ruleset and self.ruleset != action.rules.ruleset:
            action.events.append(RulesetChanged(self.ruleset))
            new = replace(action.rules, ruleset=self.ruleset)
            change_rules(action, new, f"Change the ruleset to {self.ruleset}?")
        action.kind, action.privileged = "change" if action.events else "setup", True
        saved = SetupSaved()
        for column in ("gm_role", "gm_channel"):
            value = getattr(self, column)
            if value or self.clear == column:
                action.rows(f"UPDATE campaigns SET {column} = ?2 WHERE id = ?1", value)
                saved = replace(saved, **{column: "set" if value else "cleared"})
        if saved != SetupSaved() or not action.events:
            action.events.append(saved)
