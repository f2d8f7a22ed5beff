"""A state machine plays random games. The shared audit holds every reply to Discord's limits."""

import asyncio
import os
from contextlib import AsyncExitStack

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from data.db.check import verify
from data.db.table import decode
from rules.house import HouseRules
from rules.state import is_dead
from tests.support import moves
from tests.support.game import buttons_of, new_game

LOOKS = [("party", {}), ("history", {}), ("gm screen", {}), ("scene board", {}), ("rules", {})]
LOOKS += [("status", {"character": name}) for name in ("Mara", "Ogre")]
LOOKS += [("odds fall", {"target": "Mara", "height": "6"}), ("character export", {"format": "csv"})]


class RandomGame(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.game = self.run(self.stack.enter_async_context(new_game()))

    def run(self, work):
        return self.runner.run(work)

    def teardown(self):
        with self.runner:
            self.run(self.stack.aclose())

    @initialize(ruleset=moves.RULESETS)
    def set_the_table(self, ruleset):
        self.run(moves.set_the_table(self.game, ruleset))

    @rule(steps=st.lists(moves.MOVES, min_size=1, max_size=4))
    def play(self, steps):
        for step in steps:
            self.run(moves.make(self.game, step))

    @rule(who=moves.ANYONE, look=st.sampled_from(LOOKS))
    def looking_changes_nothing(self, who, look):
        before = self.game.state()
        self.run(getattr(self.game, who)(look[0], **look[1]))
        assert self.game.state() == before

    @rule(who=moves.ANYONE, back=st.integers(0, 8))
    def undo_something(self, who, back):
        refs = self.game.sql("SELECT ref FROM entries ORDER BY id DESC LIMIT 1 OFFSET ?", back)
        for (ref,) in refs:
            self.run(self.game.agree(getattr(self.game, who), "undo", entry=ref))

    @rule(who=moves.ANYONE, back=st.integers(0, 20))
    def press_an_old_button(self, who, back):
        seat = getattr(self.game, who)
        messages = seat.channel.history(viewer=seat.member)
        live = [(m, b["label"]) for m in messages for b in buttons_of(m) if not b.get("disabled")]
        if live:
            self.run(seat.press(*live[-1 - back % len(live)]))

    @rule()
    def restart(self):
        before = self.game.state()
        self.run(self.game.restart())
        assert self.game.state() == before

    @invariant()
    def sheets_are_legal_and_agree_with_the_ledger(self):
        verify(self.game.database)
        for sheet in self.game.sheets():
            assert 0 <= sheet.stamina_now <= sheet.stamina
            assert sheet.body_now <= sheet.body
            assert min(sheet.injury, sheet.helm, *(limb.damage for limb in sheet.limbs)) >= 0
            assert (sheet.owner is not None) == (sheet.kind == "player")
            assert not (sheet.hidden and sheet.kind == "player")

    @invariant()
    def no_blow_waits_for_the_dead_or_in_the_wrong_ruleset(self):
        for (stored,) in self.game.sql("SELECT rules FROM campaigns"):
            rules = decode(stored, HouseRules)
            for sheet in (sheet for sheet in self.game.sheets() if sheet.waiting):
                assert rules.uses_body
                assert not is_dead(sheet, rules)

    @invariant()
    def nobody_was_apologised_to(self):
        messages = self.game.env.backend.messages[self.game.table.id].values()
        assert not [message for message in messages if "😵" in message.content]


TestRandomGame = RandomGame.TestCase
TestRandomGame.settings = settings(
    max_examples=int(os.environ.get("RANDOM_GAMES", "20")), stateful_step_count=30
)
