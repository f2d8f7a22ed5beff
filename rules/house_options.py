"""The house rules that a GM can set: what each means, and the values that it takes."""

import re

from rules import limits
from rules.errors import Refusal
from rules.house import HouseRules
from rules.text import did_you_mean, fold, listed, quote
from rules.value import Value, replace

RESET = "default"
_DEFAULT = HouseRules()
_SWITCH = {
    **dict.fromkeys(("on", "true", "yes", "1"), "on"),
    **dict.fromkeys(("off", "false", "no", "0"), "off"),
}


class HouseOption(Value, frozen=True):
    """Either words, each with what it does, or a whole number in a range."""

    meaning: str
    words: dict[str, str] | None = None
    lowest: int = 1
    highest: int = 999


OPTIONS = {
    "serious_at": HouseOption("Injury at which attributes take −1"),
    "severe_at": HouseOption("Injury at which attributes take −3"),
    "critical_at": HouseOption("Injury past which each point costs another die"),
    "penalty_hits_skills": HouseOption(
        "Whether Injury lowers skills too", {"off": "attributes only", "on": "skills as well"}
    ),
    "fall_base_dice": HouseOption("Dice for the shortest fall", lowest=0, highest=20),
    "fall_step_metres": HouseOption("Metres of fall for each further die", highest=100),
    "fall_as": HouseOption(
        "How Endurance resists a fall",
        {"hazard": "all or nothing", "weapon": "it is taken off the damage"},
    ),
    "limb_rounding": HouseOption(
        "How a fifth of a limb's damage is rounded",
        {"nearest": "12 costs 2, 13 costs 3", "down": "14 costs 2", "up": "11 costs 3"},
    ),
    "limb_body": HouseOption(
        "Which Body the limb rules use",
        {"maximum": "the sheet's full Body", "current": "Body before the blow"},
    ),
    "pvp": HouseOption(
        "Whether players may attack each other", {"off": "only the GM can", "on": "they may"}
    ),
    "strict": HouseOption(
        "Whether players' attacks, healing, edits and imports need approval",
        {"off": "they apply at once", "on": "they wait for a GM"},
    ),
    "assess_after_hours": HouseOption(
        "Hours until a waiting blow follows the guideline", lowest=0, highest=720
    ),
    "remind_after_hours": HouseOption(
        "Hours until a silent player is reminded of their turn", lowest=0, highest=720
    ),
    "skip_after_hours": HouseOption(
        "Hours until a silent player's turn passes", lowest=0, highest=720
    ),
    "attack_ends_turn": HouseOption(
        "Whether an attack from the turn panel ends the turn",
        {"on": "the next turn follows", "off": "only End turn does"},
    ),
    "players_defend": HouseOption(
        "Whether players choose and roll their own defence",
        {"off": "it is rolled for them", "on": "an attack waits for them"},
    ),
    "riposte": HouseOption(
        "Whether a defence of over double the attack earns a counter-attack",
        {"off": "it only misses", "on": "it earns one"},
    ),
}


def read_option(typed: str) -> str:
    name = re.sub("[ -]", "_", fold(typed))
    if name not in OPTIONS:
        hint = did_you_mean(name, OPTIONS) or " /gm houserule lists them."
        raise Refusal(f"There is no house rule called {quote(typed)}.{hint}")
    return name


def shown(rules: HouseRules, name: str) -> str:
    value = getattr(rules, name)
    is_switch = isinstance(value, bool) or not (value or getattr(_DEFAULT, name))
    return ("on" if value else "off") if is_switch else str(value)


def is_changed(rules: HouseRules, name: str) -> bool:
    return shown(rules, name) != shown(_DEFAULT, name)


def choices(name: str) -> list[tuple[str, str]]:
    """Labels that explain, with their values."""
    option, usual = OPTIONS[name], shown(_DEFAULT, name)
    words = [(f"{word}: {effect}", word) for word, effect in (option.words or {}).items()]
    span = "" if words else f". Or type {option.lowest} to {option.highest}"
    return [*words, (f"{RESET}: back to {usual}{span}", RESET)]


def with_option(rules: HouseRules, name: str, typed: str) -> HouseRules:
    changed = replace(rules, **{name: _read_value(name, fold(typed))})
    if not changed.serious_at < changed.severe_at < changed.critical_at:
        raise Refusal(
            f"The bands must rise in order, and that would make serious {changed.serious_at}, "
            f"severe {changed.severe_at} and critical {changed.critical_at}. "
            "Move the band that is in the way first."
        )
    if changed.remind_after_hours >= changed.skip_after_hours > 0:
        raise Refusal("The reminder has to come before the turn is skipped.")
    return changed


def _read_value(name: str, word: str) -> object:
    option, usual = OPTIONS[name], getattr(_DEFAULT, name)
    if word in (RESET, "reset") or (word == "off" and not usual):
        return usual
    if option.words is None:
        if not re.fullmatch("[0-9]{1,9}", word):
            raise Refusal(f"{name} is a whole number from {option.lowest} to {option.highest}.")
        return limits.within(name, int(word), option.lowest, option.highest)
    word = _SWITCH.get(word, word)
    if word not in option.words:
        raise Refusal(f"{name} can be {listed([*option.words, RESET], 'or')}.")
    return word == "on" if isinstance(usual, bool) else word
