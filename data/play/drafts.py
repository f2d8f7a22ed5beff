"""A GM's attack, rolled but not applied. It replays its totals on today's sheets."""

from hashlib import blake2s
from random import Random

from data.actions.strike import Strike
from data.context import Context
from data.db.entries import Entry, Report
from data.db.table import encode
from data.ledger import commit as ledger
from data.ledger import outcomes
from data.ledger.action import Action
from data.ledger.outcomes import Done, Drafted
from data.play import pending
from data.play.pending import Pending, StoredRequest
from data.visibility import audience
from data.visibility.permissions import require_gm
from rules import limits
from rules.dice.roller import Roll
from rules.errors import Refusal
from rules.events import Blow, Disclosure
from rules.sheet import Location
from rules.totals import Totals
from rules.value import Value, replace

_RANGES = {"location": (1, 10), "d100": (1, 100)}
_CHANGED = "A sheet or the draft has changed since you last saw it. This is how it stands now."


class Stale(Refusal):
    """The draft can no longer run. It carries its token, so that it can still be discarded."""

    def __init__(self, cause: str, token: str) -> None:
        super().__init__(f"That draft no longer works. {cause}")
        self.token = token


class Total(Value, frozen=True):
    key: str
    target: str
    role: str
    value: int


class Adjustable(Value, frozen=True):
    totals: tuple[Total, ...]
    location: Location | None
    critical: bool


class Adjustment(Value, frozen=True):
    # By position in `Adjustable.totals`.
    totals: dict[int, int]
    location: Location | None
    critical: bool


def begin(ctx: Context, request: Strike, rng: Random) -> Drafted:
    require_gm(ctx)
    action = Action(ctx, Totals(rng))
    request.perform(action)
    return keep(action, request)


def keep(action: Action, request: Strike) -> Drafted:
    stored = StoredRequest(
        request, action.caller.typed, seed=action.seed, totals=action.totals.used
    )
    return _drafted(action, pending.hold(action, "draft", stored))


def reopen(ctx: Context, token: str, rng: Random) -> Drafted:
    return _save(ctx, _find(ctx, token), rng)


def reroll(ctx: Context, token: str, rng: Random) -> Drafted:
    draft = _find(ctx, token)
    stored = replace(draft.stored, totals={}, marks=_marked(draft, "rerolled"))
    return _save(ctx, replace(draft, stored=stored), rng)


def adjustable(ctx: Context, token: str, seen: str, rng: Random) -> Adjustable | Drafted:
    draft = _find(ctx, token)
    action = _replay(ctx, draft, rng)
    if _fingerprint(action) != seen:
        return _updated(action, draft, _CHANGED)
    attack = _strike(draft).attack
    return Adjustable(tuple(_totals(action)), attack.location, attack.critical)


def adjust(ctx: Context, token: str, seen: str, change: Adjustment, rng: Random) -> Drafted:
    draft = _find(ctx, token)
    action = _replay(ctx, draft, rng)
    if _fingerprint(action) != seen:
        return _updated(action, draft, _CHANGED)
    totals, known = _totals(action), dict(draft.stored.totals)
    for position, value in change.totals.items():
        total = totals[limits.within("A line's number", position, 1, len(totals)) - 1]
        if value != total.value:
            span = _RANGES.get(total.role, (0, limits.AMOUNT))
            known[total.key] = Roll(
                limits.within(f"The {total.role}", value, *span), source="adjusted"
            )
    request = _strike(draft)
    attack = replace(request.attack, location=change.location, critical=change.critical)
    stored = replace(draft.stored, request=replace(request, attack=attack), totals=known)
    if stored != draft.stored:
        stored = replace(stored, marks=_marked(draft, "adjusted"))
    return _save(ctx, replace(draft, stored=stored), rng)


def apply(ctx: Context, token: str, seen: str, way: Disclosure, rng: Random) -> Done | Drafted:
    """`seen` is the fingerprint of the outcome that the GM was looking at."""
    draft = _find(ctx, token)
    action = _replay(ctx, draft, rng)
    if _fingerprint(action) != seen:
        return _updated(action, draft, _CHANGED)
    if way == "nothing":
        action = _replay(ctx, draft, rng, silent=True)
    pending.take(ctx, "draft", token)
    action.disclosure = way
    return outcomes.done(action, ledger.commit(action), from_draft=True)


def discard(ctx: Context, token: str) -> None:
    require_gm(ctx)
    pending.take(ctx, "draft", token)


def channel_of(ctx: Context, token: str) -> int:
    return _find(ctx, token).channel


def _find(ctx: Context, token: str) -> Pending:
    require_gm(ctx)
    return pending.find(ctx, "draft", token)


def _strike(draft: Pending) -> Strike:
    assert isinstance(draft.stored.request, Strike)
    return draft.stored.request


def _marked(draft: Pending, mark: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*draft.stored.marks, mark)))


def _replay(ctx: Context, draft: Pending, rng: Random, *, silent: bool = False) -> Action:
    action = Action(ctx, Totals(rng, draft.stored.totals))
    action.caller = replace(ctx.caller, channel=draft.channel)
    action.seed, action.marks, action.silent = draft.stored.seed, draft.stored.marks, silent
    try:
        draft.stored.request.perform(action)
    except Refusal as refusal:
        raise Stale(str(refusal), draft.token) from None
    return action


def _save(ctx: Context, draft: Pending, rng: Random) -> Drafted:
    return _updated(_replay(ctx, draft, rng), draft)


def _updated(action: Action, draft: Pending, notice: str = "") -> Drafted:
    """Keeps any dice that the replay had to roll, so that they too stand from now on."""
    stored = replace(draft.stored, totals=draft.stored.totals | action.totals.used)
    pending.update(action, draft.token, stored)
    return replace(_drafted(action, draft.token), notice=notice)


def _drafted(action: Action, token: str) -> Drafted:
    return Drafted(token, _fingerprint(action), _preview(action))


def _preview(action: Action) -> Report:
    entry = Entry(ledger.contents_of(action), action.caller.now)
    return audience.gm_report(action, entry)


def _fingerprint(action: Action) -> str:
    contents = ledger.contents_of(action)
    outcome = encode((contents.events, contents.standings))
    return blake2s(outcome.encode(), digest_size=5).hexdigest()


def _totals(action: Action) -> list[Total]:
    totals = []
    for blow in (event for event in action.events if isinstance(event, Blow)):
        rolls = [(f"{blow.key}:{step.role}", step.role, step.roll) for step in blow.steps]
        totals += [Total(key, blow.who.name, role, roll.total) for key, role, roll in rolls]
        if blow.assessment and (d100 := blow.assessment.d100):
            totals.append(Total(f"{blow.token}:d100", blow.who.name, "d100", d100.total))
    return totals
