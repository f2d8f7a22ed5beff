"""A ready-made fight, for a GM's first minutes."""

from itertools import count

from data.actions import scene
from data.actions.characters import require_room
from data.ledger.action import Action
from data.visibility import lookup
from rules.sheet import Sheet
from rules.state import is_dead
from rules.text import fold
from rules.value import Value, replace

HEROES = (
    Sheet(
        0,
        "Mara",
        attributes=(3, 4, 4, 3, 5, 4),
        skills=(("Sword", 5), ("Bow", 4), ("Evade", 5)),
        weapons=(("Sword", "4d6"), ("Bow", "4d6")),
        helm=4,
    ),
    Sheet(
        0,
        "Tobin",
        attributes=(3, 3, 5, 5, 4, 3),
        skills=(("Axe", 5), ("Parry", 4)),
        weapons=(("Axe", "5d6"),),
    ),
)
_MINION = Sheet(
    0,
    "",
    "minor",
    auto_assess=True,
    attributes=(2, 3, 2, 2, 3, 3),
    skills=(("Strike", 4),),
    weapons=(("Knife", "3d6"),),
    body=3,
    body_now=3,
    stamina=0,
    stamina_now=0,
)
_LEADER = replace(
    _MINION,
    kind="major",
    attributes=(2, 3, 3, 4, 3, 3),
    skills=(("Strike", 5),),
    weapons=(("Spear", "4d6"),),
    body=12,
    body_now=12,
)
_MINIONS = 3


class SampleFight(Value, frozen=True, tag="sample_fight"):
    """Goblins and their chief against the party, or against two ready heroes if there is none."""

    def perform(self, action: Action) -> None:
        scene.require_no_scene(action)
        action.secret_options = True
        taken = {fold(name) for name in action.known.with_groups()}
        party = [sheet for sheet in lookup.party(action) if not is_dead(sheet, action.rules)]
        new = [
            replace(hero, name=_free(hero.name, ("",), taken), owner=action.enrol())
            for hero in (() if party else HEROES)
        ]
        endings = (*(f" {number + 1}" for number in range(_MINIONS)), " chief")
        band = _free("Goblin", ("", *endings), taken)
        new += [replace(_MINION, name=band + ending, group=band) for ending in endings[:-1]]
        new.append(replace(_LEADER, name=band + endings[-1]))
        require_room(action, len(new))
        new = [replace(sheet, id=action.new_id()) for sheet in new]
        for sheet in new:
            action.save(None, sheet)
        scene.begin(action, "Ambush on the road", party + new)


def _free(name: str, endings: tuple[str, ...], taken: set[str]) -> str:
    tried = (f"{name} {'I' * number}" if number > 1 else name for number in count(1))
    return next(one for one in tried if not any(fold(one + end) in taken for end in endings))
