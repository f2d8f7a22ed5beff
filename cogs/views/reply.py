"""What the bot answers with, before it is turned into Discord's objects."""

from dataclasses import dataclass, field

from discord import ButtonStyle, Embed

SEPARATOR = ":"


@dataclass(frozen=True)
class Button:
    """All of its state is in its id, so it works after a restart and days later."""

    label: str
    action: str
    values: tuple[object, ...] = ()
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False

    @property
    def custom_id(self) -> str:
        return SEPARATOR.join((self.action, *map(str, self.values)))


@dataclass
class Reply:
    embed: Embed | None = None
    text: str = ""
    buttons: list[Button] = field(default_factory=list)
    private: bool = True
    # Takes the place of the message whose button was pressed.
    replaces: bool = False
    then: "Reply | None" = None


def page_buttons(action: str, number: int, pages: int, *values: object) -> list[Button]:
    if pages == 1:
        return []
    return [
        Button("Previous", action, (*values, number - 1), disabled=number == 1),
        Button("Next", action, (*values, number + 1), disabled=number == pages),
    ]
