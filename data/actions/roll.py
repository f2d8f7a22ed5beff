"""Rolls that harm nobody."""

from typing import Literal

from data.context import Context
from data.ledger.action import Action
from data.reports.odds import Pools
from data.visibility import lookup
from data.visibility.permissions import controls, require_able, require_control, require_gm
from rules import scores
from rules.dice.pools import Pool, read_pool, read_with_note
from rules.errors import Refusal
from rules.events import Check
from rules.injury import verdict_of
from rules.sheet import Sheet
from rules.state import can_act
from rules.text import fold, listed, read_note, tidy
from rules.value import Value, replace
from rules.vocabulary import traits_of


class RollDice(Value, frozen=True, tag="roll"):
    dice: str
    against: str | None = None
    character: str | None = None
    note: str | None = None
    # "gm" is a blind roll, and "screen" is the GM's own.
    visibility: Literal["public", "private", "gm", "screen"] = "public"

    def perform(self, action: Action) -> None:
        if self.visibility == "screen":
            require_gm(action)
        action.kind = "blind" if self.visibility == "gm" else "roll"
        pools = self.pools(action)
        roller, rival = pools.roller, pools.rival
        if roller and (pools.pool.from_sheet or rival or (pools.against and self.character)):
            require_able(action, roller)
        elif roller and pools.against and not can_act(roller, action.rules):
            # Plain dice against plain dice are the player's own affair.
            roller = None
        action.secret_options = any(side and side.kind != "player" for side in (roller, rival))
        action.note = read_note(f"{pools.note} {self.note or ''}")
        if self.visibility != "public":
            action.disclosure = "nothing"
        action.acting = {roller.id} if roller and self.visibility == "public" else set()
        roll = action.totals.roll("roll", pools.pool)
        check = Check(roller.who if roller else None, roll)
        if pools.against:
            against = action.totals.roll("against", pools.against)
            verdict = verdict_of(roll.total, against.total)
            check = replace(check, rival=rival and rival.who, against=against, verdict=verdict)
        action.events.append(check)

    def pools(self, ctx: Context) -> Pools:
        if self.character is None:
            roller = lookup.active(ctx)
        else:
            roller = lookup.one(ctx, self.character)
            require_control(ctx, roller, "roll for them")
        try:
            pool, note = read_with_note(self.dice, traits_of(roller, ctx.rules))
        except Refusal:
            if roller is None and _can_read(ctx, scores.blank(ctx.rules.system), self.dice):
                raise lookup.no_active() from None
            raise
        if ctx.is_gm and self.character is None and not pool.from_sheet:
            # A GM who also plays is rolling for the world here.
            roller = None
        if self.against is None:
            return Pools(roller, pool, note)
        return Pools(roller, pool, note, *_opposition(ctx, self.against))


def _can_read(ctx: Context, sheet: Sheet | None, dice: str) -> bool:
    try:
        read_with_note(dice, traits_of(sheet, ctx.rules))
    except Refusal:
        return False
    return True


def _opposition(ctx: Context, typed: str) -> tuple[Sheet | None, Pool]:
    name, colon, trait = typed.rpartition(":")
    system = ctx.rules.system
    attributes = system.sheet.attributes
    if not colon:
        if not _can_read(ctx, None, typed) and ctx.known.named(typed):
            trait = scores.example(system, system.rolls.evade)
            raise Refusal(f"Say which trait as well, as in “{tidy(typed)}: {trait}”.")
        return None, read_pool(typed, traits_of(None, ctx.rules))
    rival = lookup.one(ctx, name)
    if rival.kind != "player" and not controls(ctx, rival):
        # Every sheet has the attributes. Whether it has a skill, or how large, is the GM's secret.
        matches = [known for known in attributes if fold(known) == fold(trait)]
        matches = matches or [known for known in attributes if fold(known).startswith(fold(trait))]
        if len(matches) != 1:
            raise Refusal(f"Against the GM's characters, name {listed(attributes, 'or', 12)}.")
        trait = matches[0]
    require_able(ctx, rival)
    return rival, read_pool(trait, traits_of(rival, ctx.rules))
