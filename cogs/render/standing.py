"""How a character stands, in words. Every colour has a symbol and a word beside it."""

from cogs.render import style
from cogs.render.assessing import waiting_line
from cogs.render.style import bar, name_of, plain
from rules.body import TURNS_PER_MINUTE
from rules.injury import BANDS
from rules.sheet import ATTRIBUTES, Limb, spoken
from rules.standing import Standing, Track, Vitals
from rules.text import signed

_SHORT_BAR = 6
_ICONS = {"unhurt": "💚", "hurt": "🩹", "unconscious": "💤", "dead": "💀"}
_COLOURS = {
    "unhurt": style.SAFE,
    "hurt": style.HURT,
    "unconscious": style.DANGER,
    "dead": style.DEAD,
}
_BAND_ICONS = {"serious": "⚠️", "severe": "🩸", "critical": "🚨"}
_BAND_COLOURS = {"serious": style.GRAVE, "severe": style.DANGER, "critical": style.DANGER}


def icon(standing: Standing) -> str:
    if standing.waiting:
        return "⏳"
    return _BAND_ICONS.get(_band(standing), _ICONS[standing.state])


def colour(standing: Standing) -> int:
    return _BAND_COLOURS.get(_band(standing), _COLOURS[standing.state])


def word(standing: Standing) -> str:
    band = _band(standing)
    words = standing.state if band == "none" else f"{band} injury"
    if standing.waiting and standing.state == "unhurt":
        words = "struck"
    return f"{words}, away" if standing.away else words


def heading(standing: Standing) -> str:
    return f"{icon(standing)} {name_of(standing.who)}: {word(standing)}"


def turning_point(standing: Standing) -> str:
    """The change that the table must not miss, if there was one."""
    if standing.state == "dead":
        cause = f": {plain(standing.death)}" if standing.death else ""
        return "" if standing.was == "dead" else f"💀 **Dead{cause}.**"
    if standing.was == "dead":
        return "✨ **Alive again.**"
    if "unconscious" in (standing.state, standing.was) and standing.state != standing.was:
        return "✨ **Awake again.**" if standing.was == "unconscious" else "💤 **Knocked out.**"
    track, was = standing.track, standing.band_was
    if not track or was is None or {was, track.band} <= {"none", "minor"} or was == track.band:
        return ""
    effect = f"every attribute −{track.penalty}" if track.penalty else "no penalty"
    if BANDS.index(track.band) > BANDS.index(was):
        return f"{_BAND_ICONS[track.band]} **Now {track.band}: {effect}.**"
    return f"✨ **No longer {was}: {effect}.**"


def lines(standing: Standing) -> list[str]:
    shown = _track_lines(standing, standing.track) if standing.track else []
    if standing.vitals:
        shown += _vitals_lines(standing.vitals)
    if standing.conditions:
        shown.append(f"Conditions: {style.fit([plain(c) for c in standing.conditions], 400, ', ')}")
    return shown + ([waiting_line(standing)] if standing.waiting > 1 else [])


def brief(standing: Standing) -> str:
    """The numbers in few words; empty where there are none to show."""
    parts = []
    if track := standing.track:
        meter = bar(track.injury, track.death_at, _SHORT_BAR)
        parts.append(f"{meter} Injury {track.injury} · death at {track.death_at}")
    if vitals := standing.vitals:
        meter = f"{bar(vitals.body_now, vitals.body, _SHORT_BAR)} Body {signed(vitals.body_now)}"
        parts.append(f"{meter}/{vitals.body} · Stamina {vitals.stamina_now}")
        lamed = [limb_words(limb) for limb in vitals.limbs if limb.state != "sound"]
        if lamed:
            parts.append(" · ".join(lamed))
        if vitals.repairable:
            parts.append(f"🩸 Bleeding: needs {1 - vitals.body_now} repair")
    return "\n".join(filter(None, [*parts, waiting_line(standing)]))


def limb_words(limb: Limb) -> str:
    facts = [f"{limb.damage} damage"] if limb.damage else []
    if limb.state != "sound":
        facts.append(f"**{limb.state}**")
    return f"{spoken(limb.location).capitalize()}: {', '.join(facts)}"


def row(standing: Standing) -> str:
    numbers = brief(standing)
    head = f"{icon(standing)} **{name_of(standing.who)}** · {word(standing)}"
    return f"{head}\n{numbers}" if numbers else head


def attribute_lines(values: tuple[int, ...]) -> list[str]:
    """Three to a line, which is what fits a phone."""
    pairs = [f"{name} {dice}" for name, dice in zip(ATTRIBUTES, values, strict=True)]
    return [" · ".join(pairs[:3]), " · ".join(pairs[3:])]


def _band(standing: Standing) -> str:
    return standing.track.band if standing.track and standing.state == "hurt" else "none"


def _track_lines(standing: Standing, track: Track) -> list[str]:
    meter = f"{bar(track.injury, track.death_at)} Injury **{track.injury}**"
    if standing.state == "dead":
        return [f"{meter} · death at {track.death_at}"]
    distance = f"**{track.death_at - track.injury}** more is death, at {track.death_at}"
    return [meter, distance, *attribute_lines(track.attributes)]


def _vitals_lines(vitals: Vitals) -> list[str]:
    shown = [
        f"{bar(vitals.body_now, vitals.body)} Body **{signed(vitals.body_now)}**/{vitals.body}"
    ]
    if vitals.stamina:
        meter = bar(vitals.stamina_now, vitals.stamina)
        shown.append(f"{meter} Stamina **{vitals.stamina_now}**/{vitals.stamina}")
    if vitals.helm:
        shown.append(f"Helm {vitals.helm}")
    shown += map(limb_words, vitals.limbs)
    if vitals.repairable:
        shown.append(
            f"🩸 Needs **{1 - vitals.body_now}** etheric repair to live. "
            f"That grows by 1 a turn, {TURNS_PER_MINUTE} a minute."
        )
    elif vitals.body_now <= 0:
        shown.append("🩸 Past etheric repair. Only the GM can bring them back.")
    return shown
