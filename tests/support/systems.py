"""Random valid wound systems, as files. Every name in them is awkward, and the pools are small."""

import json

ATTRIBUTES = [
    "Might",
    "Wits",
    "Stamina",
    "Sang-froid",
    "Agility",
    "Mind",
    "Luck_*`",
    "Сила",
    "@everyone",
]
WORDS = ["**bold**", "@here", "[a](b)", "重傷", "hurt", "serious", "a_b_c", "w" * 30]
CAUSES = ("weapon", "unarmed", "hazard", "fall")


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def random_system(rng):
    """Its text, and its attributes. Each has the body plan `odd` and the weapon `Spike`."""
    attributes, die = rng.sample(ATTRIBUTES, rng.randint(1, len(ATTRIBUTES))), rng.randint(2, 4)

    def pool():
        plain = rng.choice(attributes) + rng.choice(["", "", "-1", f"+{attributes[0]}"])
        return rng.choice([plain, {"best_of": ["Evade"], "otherwise": plain}])

    has_track, has_body = rng.choice([(True, False), (True, False), (True, True), (False, True)])
    least = rng.randint(2, die)
    system = {
        "name": rng.choice(WORDS),
        "pool": {"die": die, "pips": rng.random() < 0.5}
        | rng.choice(
            [{}, {"read": "successes", "success_from": least, "double_from": rng.choice([0, die])}]
        ),
        "sheet": {
            "attributes": attributes,
            "default": rng.randint(1, 2),
            "most": rng.choice([3, 20]),
            "minor": rng.choice(["one_roll", "as_others"]),
        },
        "rolls": {name: pool() for name in ("attack", "defence", "evade", "resist", "footing")}
        | {"initiative": attributes[:2]},
        "harm": {
            cause: {
                "threat": rng.choice(["damage", "margin", "damage+margin", "roll"]),
                "resist": rng.choice(["subtract", "negate", "none"]),
            }
            for cause in CAUSES
        },
        "falls": {
            "dice": rng.randint(0, 1),
            "first_metres": 2.5,
            "then_every": rng.choice([1.5, 4]),
        },
        "plans": {"odd": _plan(rng, attributes)},
        "armoury": {"Spike": {"damage": 1, "pierce": rng.randint(0, 1)}},
    }
    if has_track:
        system["track"] = _track(rng)
    if has_body:
        system["body"] = {
            key: rng.randint(1, 3) for key in ("head_multiplier", "limb_divisor", "bleed_per_turn")
        }
    return "\n".join(f"{key} = {toml(value)}" for key, value in system.items()), attributes


def _plan(rng, attributes):
    names = rng.sample(WORDS, rng.randint(1, 4))
    faces = [*names, *rng.choices(names, k=rng.randint(1, 2))]
    parts = [
        {
            "name": name,
            "kind": rng.choice(["head", "torso", "limb", "limb"]),
            "on": [n for n, at in enumerate(faces, 1) if at == name],
        }
        for name in names
    ]
    return {"die": len(faces), "locations": parts, "spares": attributes[: rng.randint(0, 2)]}


def _track(rng):
    starts = sorted(rng.sample(range(1, 10), rng.randint(1, 5)))
    bands = [
        {
            "name": name,
            "from": start,
            "blow": start,
            "penalty": rng.randint(0, n),
            "per_point": int(rng.random() < 0.2),
            "state": rng.choice(["awake"] * 3 + ["unconscious"]),
        }
        for n, (name, start) in enumerate(zip(rng.sample(WORDS, 5), starts, strict=False))
    ]
    bands[-1]["state"] = rng.choice([bands[-1]["state"], "dead"])
    return {
        "name": rng.choice(["Injury", *WORDS]),
        "keeps": rng.choice(["total", "levels"]),
        "adds_to_threat": rng.random() < 0.4,
        "penalty_hits": rng.choice(["attributes", "everything", "everything_but_resist"]),
        "death": rng.sample(["attribute_zero", "unbeatable"], rng.randint(0, 2)),
        "bands": bands,
    }
