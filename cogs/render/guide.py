"""The text of /help and /rules."""

from typing import Literal, TypeAlias

from cogs.render import menus, style
from cogs.render.characters import weapon_list
from cogs.render.reply import Reply
from data.reports.campaigns import Campaign
from rules.house import HouseRules
from rules.house_options import is_changed, shown

Topic: TypeAlias = Literal["start", "dice", "harm", "body", "characters", "scenes", "gm"]

_TOPICS: dict[Topic, tuple[str, str]] = {
    "dice": (
        "Writing dice",
        "`5` or `High` · five d6\n`evade` · a skill or attribute, after penalties\n"
        "`evade-1` · one die fewer\n`-1` · one fewer than the usual pool\n"
        "`3d6+2` · dice and points\n`4d6kh3` · keep the highest three\n`3d6!` · exploding dice\n"
        "`=17` · a total from your own dice\n\n"
        "`/roll dice:agility against:Ogre: Strength` is an opposed roll. A tie fails.",
    ),
    "harm": (
        "Hurting and healing",
        "`/attack` · with the weapon in hand\n`/hit` · a blow that has landed\n"
        "`/unarmed` · fists and feet\n"
        "`/hazard` · a rockfall, a blast\n`/fall` · from a height such as `9` or `20ft`\n"
        "`/heal` · points, dice or `all`\n\n"
        "A target is a name, several with commas between, or `party`.\n"
        "`/status` shows one character and `/party` everyone. `/history` and `/undo` look back.",
    ),
    "body": (
        "Hit locations",
        "`/setup ruleset:body` or `combined` turns them on.\n\n"
        "A blow to the head or chest waits for you to choose how much Stamina to spend. "
        "Until you do, your character can't act. `/status` offers the buttons again.\n\n"
        "`/heal` restores Body, Stamina and limbs. Add `etheric:True` to repair the dead.\n"
        "In `body`, `damage:5` is 5 points, and `5d6` is dice.",
    ),
    "characters": (
        "Characters",
        "`/character create` · a name is enough\n`/character edit` · attributes, name, away\n"
        "`/character skill`, `weapon` · set one; 0 removes it\n"
        "`/character use` · pick who you play, if you have several\n"
        "`/character show`, `list`, `delete`\n"
        "`/character export`, `import` · JSON, or CSV for a spreadsheet\n\n"
        "The skills Evade, Parry and Strike are used automatically.",
    ),
    "scenes": (
        "Fights and turns",
        "You are pinged when you are up. Pick a foe from **Attack…**, and the turn passes on.\n"
        "**More…** rolls a trait, aims, helps someone or shows your sheet.\n"
        "`/scene board` brings the board and the turn back down the channel.\n\n"
        "`away` in `/character edit` has you skipped for a while.\n"
        "`/odds fall` and the others show your chances before you leap.\n"
        "`/campaign create` starts a separate game in a channel.",
    ),
    "gm": (
        "Running the game",
        "`/gm spawn` · hidden monsters, alone or in a group\n`/gm reveal` · show them\n"
        "`/gm attack`, `hit`, `hazard` · a private draft to post, adjust or discard\n"
        "`/gm call` · ask everyone for a roll\n"
        "`/gm screen` · every true number\n`/gm set`, `kill`, `revive` · overrule a sheet\n"
        "`/gm houserule` · change the rules\n`/undo` · take anything back\n\n"
        "On your characters' turn, press **Run** and then **Post**.\n"
        "Players never see your characters' pools. **Details** shows you the full working.",
    ),
}


def help_page(topic: Topic) -> Reply:
    title, text = _TOPICS[topic]
    return Reply(style.embed(f"📖 {title}", [text]), controls=[topics()])


def topics() -> menus.Topics:
    titles = {"start": "Getting started"} | {topic: title for topic, (title, _) in _TOPICS.items()}
    return menus.Topics().offering([menus.option(title, topic) for topic, title in titles.items()])


def rules_page(campaign: Campaign) -> Reply:
    rules = campaign.rules

    def value(name: str) -> str:
        return f"**{shown(rules, name)}** 🏠" if is_changed(rules, name) else shown(rules, name)

    embed = style.embed(
        f"📖 Rules in force: {rules.ruleset}",
        ["A pool is that many d6, summed. To beat a number, roll more: a tie fails."],
        footer="🏠 marks a house rule",
    )
    if rules.uses_injury:
        style.add_field(embed, "Harm", _endurance_harm(rules))
        track = [
            *(["From 1: minor, no penalty"] if rules.serious_at > 1 else []),
            f"From {value('serious_at')}: serious, every attribute −1",
            f"From {value('severe_at')}: severe, −3",
            f"From {value('critical_at')}: critical, and −1 more for each point past it",
            f"Any attribute at 0 is death. Penalty on skills: {value('penalty_hits_skills')}",
        ]
        style.add_field(embed, "Injury", track)
    if rules.uses_body:
        lands = "Injury taken" if rules.uses_injury else "Damage, or a hazard's margin,"
        limbs = (
            f"**Limb:** a fifth, rounded {value('limb_rounding')}. Past {value('limb_body')} Body "
            "in total, every blow is critical. A critical blow may leave it useless."
        )
        style.add_field(embed, "Locations", [f"{lands} lands on a d10.", *_LOCATIONS, limbs])
        style.add_field(embed, "Body and Stamina", _BODY)
    falls = (
        f"{value('fall_base_dice')} {'die' if rules.fall_base_dice == 1 else 'dice'} under "
        f"{2 * rules.fall_step_metres} m, one more from there and for every further "
        f"{value('fall_step_metres')} m."
    )
    if rules.uses_injury:
        falls += f" Endurance resists it as a {value('fall_as')}."
    style.add_field(embed, "Falls", [falls])
    armoury = weapon_list(campaign.armoury, campaign.handling)
    style.add_field(embed, "Armoury", armoury, " · ")
    manners = [
        f"Players attack each other: {value('pvp')}",
        f"Players' changes need approval: {value('strict')}",
        f"Players roll their own defence: {value('players_defend')}",
        f"A defence of over double earns a riposte: {value('riposte')}",
        f"An attack ends the turn: {value('attack_ends_turn')}",
        f"Hours until a reminder: {value('remind_after_hours')}",
        f"Hours until a turn is skipped: {value('skip_after_hours')}",
        *(
            [f"Hours until a waiting blow settles: {value('assess_after_hours')}"]
            if rules.uses_body
            else []
        ),
    ]
    style.add_field(embed, "At the table", manners)
    return Reply(embed)


def _endurance_harm(rules: HouseRules) -> list[str]:
    hazards, weapons = (", falls", "") if rules.fall_as == "hazard" else ("", ", falls")
    return [
        f"**Hazards{hazards}, fists:** force minus evasion is the margin. Beat it with Endurance, "
        "or take all of it as Injury.",
        f"**Weapons{weapons}:** beat the damage with Endurance, or take the difference.",
        "**Minor characters** are hurt if their Endurance wins, and dead if not.",
    ]


_LOCATIONS = (
    "**Head:** Stamina and then the helm stop points. The rest costs 5 Body each.",
    "**Chest:** Stamina stops points. The rest costs 1 Body each.",
)
_BODY = (
    "Stamina is no help against a critical blow, and spending the last point knocks you out.",
    "At 0 Body you are dead and bleed 1 a turn. Only etheric repair brings you back.",
)
