import pytest


@pytest.fixture
async def ogre(party):
    sheet = {"kind": "major", "endurance": 9, "strength": 8, "skills": "Parry 7, Stomp 2"}
    await party.gm.does("character create", name="Ogre", **sheet)
    return party


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("hit", {"target": "Tobin", "damage": "3"}),
        ("hit", {"target": "Mara", "damage": "3", "attacker": "Ogre"}),
        ("hit", {"target": "Ogre", "damage": "3", "attacker": "Tobin"}),
        ("hit", {"target": "Ogre", "damage": "3", "endurance": "=0"}),
        ("hit", {"target": "Ogre, Mara", "damage": "3"}),
        ("unarmed", {"target": "Ogre", "defence": "=0"}),
        ("hazard", {"target": "Ogre", "force": "3"}),
        ("fall", {"target": "party", "height": "3"}),
        ("heal", {"target": "Ogre", "injury": "3"}),
        ("roll", {"dice": "3", "character": "Ogre"}),
        ("character create", {"name": "Pet", "kind": "minor"}),
        ("character edit", {"character": "Tobin", "mind": 1}),
        ("character skill", {"character": "Ogre", "name": "Parry", "dice": 0}),
        ("character weapon", {"character": "Tobin", "name": "Axe", "damage": "1"}),
        ("character delete", {"character": "Tobin"}),
        ("character use", {"character": "Tobin"}),
    ],
)
async def test_a_player_is_refused_what_isnt_theirs(ogre, command, options):
    await ogre.refuses(ogre.ana, command, **options)


async def test_the_dead_cannot_act(ogre):
    await ogre.gm("hit", target="Mara", damage="=99")
    assert "dead" in await ogre.refuses(ogre.ana, "hit", target="Ogre", damage="3")
    assert "dead" in await ogre.refuses(ogre.ana, "heal", target="Tobin", injury="3")


async def test_a_gm_role_replaces_manage_server(ogre):
    role = ogre.guild.create_role("GM")
    await ogre.gm.does("setup", gm_role=role)
    await ogre.refuses(ogre.gm, "hit", target="Mara", damage="3", attacker="Ogre")
    assert "Endurance" not in await ogre.gm("character show", character="Ogre")
    assert "Endurance 9" in await ogre.seat("new", role)("character show", character="Ogre")
    await ogre.gm.does("setup", clear="gm_role")
    await ogre.gm.does("hit", target="Mara", damage="3", attacker="Ogre")


async def test_a_gm_characters_resisting_rolls_are_secret(ogre):
    ogre.dice.load_totals((7, 13), (9, 17))
    answer = await ogre.ana("hit", target="Ogre", attack="=40", damage="=31")
    assert "Ogre is hit" in answer
    assert "Hurt" in answer
    shown = answer.text.rpartition("Entry")[0]
    assert not [secret for secret in ("13", "17", "14", "d6", "serious") if secret in shown]
    own = (await ogre.ana.press(answer, "Details")).text.rpartition("Entry")[0]
    assert "Damage 31" in own
    assert "17" not in own
    details = await ogre.gm.press(answer, "Details")
    assert details.private
    assert "31 − 17 = 14 Injury" in details


async def test_a_gm_character_shows_only_the_totals_it_rolls_against_players(ogre):
    ogre.dice.load(*[6] * 8)
    answer = await ogre.gm("unarmed", target="Mara", attacker="Ogre", defence="=47")
    assert "attacks: 48 v" in answer
    assert "8d6" not in answer
    assert "Fluke" not in answer


async def test_a_public_reply_is_the_players_version_even_to_a_gm(ogre):
    for answer in (
        await ogre.gm("status", character="Ogre"),
        await ogre.ana("status", character="Ogre", private=True),
    ):
        assert "Endurance" not in answer
    assert (await ogre.gm("character edit", character="Ogre", endurance=10)).private
    assert "Endurance 10" in await ogre.gm("status", character="Ogre", private=True)


async def test_a_player_cannot_probe_a_gm_characters_skills(ogre):
    has = await ogre.refuses(ogre.ana, "roll", dice="3", against="Ogre: Stomp")
    lacks = await ogre.refuses(ogre.ana, "roll", dice="3", against="Ogre: Swim")
    assert has.text == lacks.text
    assert "8d6" not in await ogre.ana.does("roll", dice="3", against="Ogre: Strength")
    assert "Stomp" not in await ogre.ana.suggest("hit", "defence", target="Ogre")
    assert "Stomp" in await ogre.gm.suggest("hit", "defence", target="Ogre")
