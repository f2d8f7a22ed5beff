"""Settling blows that wait."""

from data.context import Context
from data.ledger.action import Action
from data.reports.outcomes import MustAssess, OtherCampaign
from data.visibility import lookup
from data.visibility.permissions import require_control, require_gm
from rules import assessment
from rules.body import Spend
from rules.errors import Refusal
from rules.sheet import Sheet
from rules.standing import next_choice, prospect, standing
from rules.text import signed
from rules.value import Value


class Assess(Value, frozen=True, tag="assess"):
    token: str
    # The fingerprint of the choice as it was shown.
    seen: str
    # None follows the guideline.
    spend: Spend | None = None
    # Asks before a choice that kills. The buttons needn't, since they show what they would leave.
    careful: bool = False

    def perform(self, action: Action) -> None:
        sheet = holder(action, self.token, self.seen)
        advised = assessment.recommended(sheet, sheet.waiting[0], action.rules)
        spend = advised if self.spend is None else self.spend
        action.kind = "assess"
        action.named_hidden = sheet.hidden
        action.take(sheet, assessment.choose(sheet, spend, action.rules, action.totals))
        left = prospect(sheet, spend, action.rules)
        if self.careful and left.state == "dead":
            leaves = f"It leaves Body {signed(left.body)} and Stamina {left.stamina}."
            action.confirm(f"That would kill {sheet.name}", "Take it anyway", leaves)


class AssessAll(Value, frozen=True, tag="assess_all"):
    target: str | None = None

    def perform(self, action: Action) -> None:
        require_gm(action, "settle blows by the guideline")
        action.kind, action.disclosure = "assess", "nothing"
        named = action.known.waiting()
        if self.target:
            named = lookup.several(action, self.target, whole_groups=True)
        if not any(sheet.waiting for sheet in named):
            raise Refusal("No blows are waiting to be assessed.")
        for sheet in named:
            if sheet.waiting:
                action.settle(sheet, sheet, everything=True)


def holder(ctx: Context, token: str, seen: str) -> Sheet:
    """The character whose next blow this is, if the caller may assess it."""
    for sheet in ctx.known.waiting():
        if any(blow.token == token for blow in sheet.waiting):
            require_control(ctx, sheet, "assess their blows")
            if sheet.waiting[0].token != token:
                raise Refusal(f"{sheet.name} has an earlier blow to assess first. See /status.")
            if next_choice(sheet, ctx.rules).fingerprint != seen:
                raise MustAssess(standing(sheet, ctx.rules), "has changed since then. Choose again")
            return sheet
    for there in ctx.elsewhere():
        if any(blow.token == token for sheet in there.known.waiting() for blow in sheet.waiting):
            raise OtherCampaign("blow", there.campaign)
    raise Refusal("That blow is no longer waiting. /status shows any that is.")
