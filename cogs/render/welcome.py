"""The first page of /help, and its form for a character."""

from typing import Any

from discord.ui import DynamicItem

from cogs.render import buttons, guide, style
from cogs.render.forms import Form
from cogs.render.reply import Reply
from cogs.render.style import plain
from data.reports.panels import MENU_OPTIONS
from data.reports.welcome import Progress
from rules.arms import FISTS
from rules.editing import Fields
from rules.errors import Refusal
from rules.sheet import ATTRIBUTES, Weapons

_GOOD = 4
_TRAINED = 5
_SKILLS = {
    "Strike": "Strike: attacking",
    "Evade": "Evade: dodging anything",
    "Parry": "Parry: blocking attacks",
    "Stealth": "Stealth: sniping",
}
_PICKS = 2
_HOW = "On your turn, pick a foe from **Attack…**. That is all there is to it."


def start(now: Progress) -> Reply:
    controls: list[DynamicItem[Any]] = []
    if now.is_gm:
        embed = style.embed("📖 Your first fight", _checklist(now))
        controls += [] if now.scene_here else [buttons.SampleFight()]
    elif now.playing:
        next_step = "Press **Join** on the board." if now.scene_here else "The GM starts a scene."
        lines = [f"You are playing **{plain(now.playing)}**.", next_step, _HOW]
        embed = style.embed("📖 You are ready", [*lines, "`/status` shows how you stand."])
    else:
        lines = ["First make a character. It takes a name and a few taps.", _HOW]
        embed = style.embed("📖 Welcome", lines)
    controls += [] if now.playing else [buttons.MakeCharacter()]
    return Reply(embed, controls=[*controls, guide.topics()])


class CharacterForm(Form):
    def __init__(self, armoury: Weapons) -> None:
        super().__init__("Make a character", "character")
        self.add_text("name", "Name", "")
        weapons = {name: f"{name} · {damage}" for name, damage in armoury[: MENU_OPTIONS - 1]}
        self.add_choice("weapon", "Weapon", next(iter(weapons), FISTS), weapons | {FISTS: FISTS})
        good = f"Up to two, at {_GOOD} dice instead of 3"
        self.add_choices("good", "Good at", good, {name: name for name in ATTRIBUTES}, _PICKS)
        self.add_choices("trained", "Trained in", f"Up to two, at {_TRAINED} dice", _SKILLS, _PICKS)

    @staticmethod
    def read(answers: dict[str, str]) -> tuple[Fields, str | None]:
        good, trained = (answers.get(key, "").split()[:_PICKS] for key in ("good", "trained"))
        if not ({*good} <= {*ATTRIBUTES} and {*trained} <= _SKILLS.keys()):
            raise Refusal("That isn't one of the choices.")
        attributes = tuple(_GOOD if name in good else None for name in ATTRIBUTES)
        skills = ", ".join(f"{name} {_TRAINED}" for name in trained)
        weapon = answers.get("weapon", FISTS)
        return Fields(
            answers.get("name", ""), attributes, skills
        ), None if weapon == FISTS else weapon


def _checklist(now: Progress) -> list[str]:
    steps = (
        (now.has_party, "Players make characters, with `/help`"),
        (now.has_foes, "Make foes: `/gm spawn name:Wolf count:3 weapon:Bite 3 hidden:False`"),
        (now.had_scene, "Begin: `/scene start characters:party, Wolf`"),
        (now.has_fought, "Fight. On your foes' turn, press **Run** and then **Post**"),
    )
    lines = [f"{'✅' if done else '⬜'} {step}" for done, step in steps]
    sample = "Or press **Sample fight** to try it now. `/undo` takes it away again."
    return lines + ([] if now.scene_here else [sample])
