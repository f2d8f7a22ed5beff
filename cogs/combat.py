"""/hit, /unarmed, /hazard and /fall."""

from collections.abc import Awaitable, Callable

from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import Handler, command
from cogs.support.playing import submit
from data.actions.strike import Strike
from rules.attack import Attack
from rules.sheet import Location


def handlers(run: Callable[[Call, Strike], Awaitable[Reply]]) -> list[Handler]:
    """The four commands, for any way of running a strike, so that their options never differ."""

    async def hit(
        call: Call,
        target: str,
        damage: str,
        attacker: str | None = None,
        attack: str | None = None,
        defence: str | None = None,
        endurance: str | None = None,
        location: Location | None = None,
        critical: bool = False,
        d100: int | None = None,
        times: int = 1,
        note: str | None = None,
    ) -> Reply:
        """Strike with a weapon"""
        blow = Attack(
            "weapon", damage, attack, defence, endurance,
            location=location, critical=critical, d100=d100,
        )  # fmt: skip
        return await run(call, Strike(target, blow, attacker, times, note))

    async def unarmed(
        call: Call,
        target: str,
        attacker: str | None = None,
        attack: str | None = None,
        defence: str | None = None,
        endurance: str | None = None,
        devastating: bool = False,
        location: Location | None = None,
        critical: bool = False,
        note: str | None = None,
    ) -> Reply:
        """Strike with fists and feet"""
        blow = Attack(
            "unarmed", "", attack, defence, endurance, devastating,
            location=location, critical=critical,
        )  # fmt: skip
        return await run(call, Strike(target, blow, attacker, note=note))

    async def hazard(
        call: Call,
        target: str,
        force: str,
        evade: str | None = None,
        endurance: str | None = None,
        ledge: str | None = None,
        location: Location | None = None,
        critical: bool = False,
        note: str | None = None,
    ) -> Reply:
        """Face a rockfall, a blast or any natural force"""
        blow = Attack(
            "hazard", force, None, evade, endurance,
            ledge=ledge, location=location, critical=critical,
        )  # fmt: skip
        return await run(call, Strike(target, blow, note=note))

    async def fall(
        call: Call,
        target: str,
        height: str,
        extra: int = 0,
        total: str | None = None,
        evade: str | None = None,
        endurance: str | None = None,
        location: Location | None = None,
        critical: bool = False,
        note: str | None = None,
    ) -> Reply:
        """Fall from a height"""
        blow = Attack(
            "fall", height, None, evade, endurance,
            extra=extra, total=total, location=location, critical=critical,
        )  # fmt: skip
        return await run(call, Strike(target, blow, note=note))

    return [hit, unarmed, hazard, fall]


PUBLIC = [command()(handler) for handler in handlers(submit)]
