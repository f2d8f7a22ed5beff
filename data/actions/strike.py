"""Hits, unarmed blows, hazards and falls."""

from collections import Counter

from data.context import Context
from data.ledger.action import Action, Undecided
from data.visibility import audience, lookup
from data.visibility.permissions import require_able, require_control
from rules import blows, limits
from rules.attack import Attack, pairs, plan
from rules.errors import Refusal
from rules.events import Remark
from rules.sheet import Sheet
from rules.state import can_act, is_dead
from rules.text import QUALIFIED, read_note
from rules.value import Value


class Strike(Value, frozen=True, tag="strike"):
    target: str
    attack: Attack
    attacker: str | None = None
    times: int = 1
    note: str | None = None

    def perform(self, action: Action) -> None:
        action.note = read_note(self.note)
        limits.within("Times", self.times, 1, limits.TIMES)
        targets = lookup.several(action, self.target, spare_dead=True)
        named = self._attackers(action, targets)
        attackers = _able(action, named)
        for target in targets:
            self._permit(action, target, attackers)
        action.needs_approval = not all(map(action.owns, targets))
        action.secret_options = self._gives_numbers_away(named, targets)
        self._ask_which(action)
        struck: Counter[int] = Counter()
        needless = 0
        for attacker, target in pairs(attackers, targets, spread=len(named) > 1):
            for _ in range(self.times):
                now = action.current(target)
                if struck[target.id] and is_dead(now, action.rules):
                    needless += not (target.hidden or (attacker and attacker.hidden))
                    continue
                struck[target.id] += 1
                self._land(action, attacker, now, struck[target.id])
        if needless:
            action.remarks.append(Remark("died_first", needless))
        if spared := sum(not (target.hidden or target.id in struck) for target in targets):
            action.remarks.append(Remark("too_few_attackers", spared))
        self._remark_on_unused(action)

    def _gives_numbers_away(self, attackers: list[Sheet], targets: list[Sheet]) -> bool:
        blow = self.attack
        attacks_with = blow.power or blow.attack or blow.devastating
        resists_with = blow.defence or blow.endurance or blow.d100 or blow.critical
        sides = ((attacks_with, attackers), (resists_with, targets))
        return any(typed and sheet.kind != "player" for typed, side in sides for sheet in side)

    def _ask_which(self, action: Action) -> None:
        """A player who types a group's bare name most likely means one of it."""
        for key, numbers in action.meant.items():
            bare = key != lookup.PARTY and not QUALIFIED.fullmatch(key)
            if len(numbers) > 1 and bare and not action.is_gm:
                members = audience.seen_by_players(action, [*action.known.by_id(numbers).values()])
                raise Undecided(key, members)

    def _remark_on_unused(self, action: Action) -> None:
        attack, rules = self.attack, action.rules
        if not rules.uses_body and (attack.location or attack.critical):
            action.remarks.append(Remark("labels_only"))
        if not rules.uses_body and attack.d100 is not None:
            action.remarks.append(Remark("no_d100"))
        if not rules.uses_injury and attack.endurance is not None:
            action.remarks.append(Remark("no_endurance"))

    def _attackers(self, ctx: Context, targets: list[Sheet]) -> list[Sheet]:
        if not self.attack.has_attacker:
            return []
        if self.attacker is not None:
            named = lookup.several(ctx, self.attacker)
        elif ctx.is_gm or any(map(ctx.owns, targets)):
            named = []
        else:
            named = [lookup.one_or_active(ctx, None)]
        for sheet in named:
            require_control(ctx, sheet, "attack with them")
        return named

    def _permit(self, ctx: Context, target: Sheet, attackers: list[Sheet]) -> None:
        if ctx.is_gm or ctx.owns(target):
            return
        if not self.attack.has_attacker:
            require_control(ctx, target, f"put them through a {self.attack.cause}")
        if target.kind == "player" and not ctx.rules.pvp:
            raise Refusal(
                f"{target.name} is another player's. Ask the GM to make this attack, "
                "or to turn on the house rule pvp."
            )
        if not attackers:
            raise Refusal(f"Name your own character as the attacker of {target.name}.")
        if self.attack.defence is not None or self.attack.endurance is not None:
            require_control(ctx, target, "give their defence or Endurance")

    def _land(self, action: Action, attacker: Sheet | None, target: Sheet, number: int) -> None:
        pools = plan(self.attack, attacker, target, action.rules, action.campaign.armoury)
        who = attacker.who if attacker else None
        key = f"{target.id}:{number}"
        harm = blows.resolve(pools, who, target, key, action.occasion)
        action.take(target, harm)


def _able(ctx: Context, named: list[Sheet]) -> list[Sheet]:
    able = [sheet for sheet in named if can_act(sheet, ctx.rules)]
    if named and not able:
        require_able(ctx, named[0])
    return able
