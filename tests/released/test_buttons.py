"""Each button and form that a release left on screen still works, on that release's database."""

import json
import re
from pathlib import Path

import pytest

from tests.support.game import verify

FIXTURES = Path(__file__).parents[1] / "fixtures"
SHOWN = json.loads((FIXTURES / "format-1-mid-fight.json").read_bytes())
FORMS = {
    "chosen": {"stamina": "2", "helm": ["yes"]},
    "adjusted": {"1": "12", "location": ["chest"], "critical": ["yes"]},
}

# Where the release's words were wrong.
CORRECTED = {
    "Mara and Tobin are healed": "Nobody is healed",
    r"🩹 (\S+) · hurt( · \S+ Body [1-7]/30)": r"🩸 \1 · gravely hurt\2",
    r"(?m)^- \*\*(\d+ to the)": r"- **Earlier blow: \1",
}


def names(game):
    return {sheet.name for sheet in game.sheets()}


def scores(game, name):
    sheet = game.sheet(name)
    return sheet.stamina_now, sheet.helm, sheet.body_now


def pending(game, kind):
    return game.sql("SELECT count(*) FROM pending WHERE kind = ?", kind)[0][0]


# Who presses it, what the answer says, and what is then true.
PRESSES = {
    "recommended": ("ana", "Stamina stops 6", lambda g: scores(g, "Mara") == (4, 4, 29)),
    "take": ("ana", "loses 31 Body", lambda g: scores(g, "Mara") == (10, 4, -1)),
    "choose": ("ana", "6 to the head", None),
    "chosen": ("ana", "the helm stops 4", lambda g: scores(g, "Mara") == (8, 0, 29)),
    "assess": ("ana", "6 to the head", None),
    "apply": ("gm", "Posted", lambda g: g.sheet("Ogre").body_now == 18),
    "adjust": ("gm", "Adjust the draft", None),
    "adjusted": ("gm", "Ogre loses 12 Body", None),
    "reroll": ("gm", "rerolled", None),
    "discard": ("gm", "Discarded", lambda g: pending(g, "draft") == 1),
    "reopen": ("gm", "Ogre loses 7 Body", None),
    "draft_rolls": ("gm", "Rat 4", None),
    "post": ("gm", "Posted", lambda g: "Rolled 17" in g.seen_by(g.ana)[-1]),
    "confirm": ("gm", "Rat 5 leaves the game", lambda g: "Rat 5" not in names(g)),
    "cancel": ("gm", "Cancelled", lambda g: not pending(g, "question")),
    "approve": ("gm", "Mind: 3 → 5", lambda g: g.sheet("Tobin").attributes[0] == 5),
    "decline": ("gm", "The GM declined", lambda g: not pending(g, "approval")),
    "petition": ("gm", "mind:5", None),
    "screen": ("gm", "Page 2 of", None),
    "details": ("gm", "Ogre attacks", None),
    "rolls": ("ana", "Rat 3", None),
    "history": ("ana", "Tobin is revived", None),
    "party": ("ana", "Page 2 of", None),
    "list": ("ana", "Page 2 of", None),
    "join": ("ben", "Tobin joins the scene", None),
    "next": ("gm", "Ogre is up", None),
    "delete_campaign": ("gm", "Deleted", lambda g: len(g.sql("SELECT * FROM campaigns")) == 1),
    "dismiss": ("gm", "Cancelled", None),
    "erase": ("ben", "Erased", lambda g: "Tobin" not in names(g)),
}


@pytest.fixture
async def fight(game):
    await game.open_copy_of(FIXTURES / "format-1-mid-fight.db")
    return game


@pytest.mark.parametrize("kind", SHOWN["ids"])
async def test_a_released_id_still_does_its_job(fight, kind):
    who, says, holds = PRESSES[kind]
    answer = await getattr(fight, who).forge(SHOWN["ids"][kind], form=FORMS.get(kind))
    assert says in (answer.result.modal["title"] if answer.result.modal else answer)
    assert holds is None or holds(fight)
    verify(fight.database)


def facts(lines):
    """Without the bars, which only picture the numbers beside them, or who wrote it."""
    return [re.sub(r"`[█░]+`| · (<@\d+>|the GM|\w+'s player|✳️ .*)", "", line) for line in lines]


@pytest.mark.parametrize("who", ["gm", "ana"])
async def test_every_kind_of_released_entry_reads_as_it_did(fight, who):
    released = "\n".join(SHOWN[f"{who}'s history"])
    for was, now in CORRECTED.items():
        released = re.sub(was, now, released)
    log = fight.file(await getattr(fight, who)("history", file=True)).decode()
    assert facts(log.splitlines()) == facts(released.splitlines())
