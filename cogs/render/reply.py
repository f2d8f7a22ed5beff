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
    row: int = 0

    @property
    def custom_id(self) -> str:
        return _custom_id(self.action, self.values)


@dataclass(frozen=True)
class Input:
    key: str
    label: str
    value: str
    hint: str = ""
    # Values with their labels. With none, it is a text box.
    choices: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    title: str
    action: str
    values: tuple[object, ...]
    inputs: list[Input]

    @property
    def custom_id(self) -> str:
        return _custom_id(self.action, self.values)


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    alt: str = ""


@dataclass
class Reply:
    embed: Embed | None = None
    text: str = ""
    buttons: list[Button] = field(default_factory=list)
    private: bool = True
    # Takes the place of the message whose button was pressed.
    replaces: bool = False
    then: "Reply | None" = None
    uploads: list[Upload] = field(default_factory=list)
    form: Form | None = None
    pings: tuple[int, ...] = ()
    # The campaign and ref of the entry that it shows, so that the message can be revised later.
    shows: tuple[int, str] | None = None


def page_buttons(action: str, number: int, pages: int, *values: object) -> list[Button]:
    if pages == 1:
        return []
    return [
        Button("Previous", action, (*values, number - 1), disabled=number == 1),
        Button("Next", action, (*values, number + 1), disabled=number == pages),
    ]


def _custom_id(action: str, values: tuple[object, ...]) -> str:
    return SEPARATOR.join((action, *map(str, values)))
