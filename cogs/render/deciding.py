"""What a character's player has to decide before they can act."""

from typing import NamedTuple

from cogs.render import assessing, buttons
from rules.standing import Standing


class Decision(NamedTuple):
    token: str
    heading: str
    lines: list[str]
    controls: list[buttons.Button]
    due_at: int

    @property
    def deadline(self) -> str:
        return f"Unanswered, it is settled <t:{self.due_at}:R>." if self.due_at else ""


def decision(now: Standing) -> Decision | None:
    if choice := now.choice:
        return Decision(
            choice.token, *assessing.prompt(choice), assessing.controls(choice), choice.due_at
        )
    return None
