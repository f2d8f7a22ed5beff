"""How a character stands, in words. Every colour has a symbol and a word beside it."""

from cogs.views import style
from cogs.views.style import bar, name_of, plain
from rules.injury import BANDS
from rules.sheet import ATTRIBUTES
from rules.state import Standing, Track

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
    return _BAND_ICONS.get(_band(standing), _ICONS[standing.state])


def colour(standing: Standing) -> int:
    return _BAND_COLOURS.get(_band(standing), _COLOURS[standing.state])


def word(standing: Standing) -> str:
    band = _band(standing)
    return (standing.state if band == "none" else f"{band} injury") + ", away" * standing.away


def heading(standing: Standing) -> str:
    return f"{icon(standing)} {name_of(standing.who)}: {word(standing)}"


def turning_point(standing: Standing) -> str:
    """The change that the table must not miss, if there was one."""
    if standing.state == "dead":
        cause = f": {plain(standing.death)}" if standing.death else ""
        return "" if standing.was == "dead" else f"💀 **Dead{cause}.**"
    if standing.was == "dead":
        return "✨ **Alive again.**"
    track, was = standing.track, standing.band_was
    if not track or was is None or {was, track.band} <= {"none", "minor"} or was == track.band:
        return ""
    effect = f"every attribute −{track.penalty}" if track.penalty else "no penalty"
    if BANDS.index(track.band) > BANDS.index(was):
        return f"{_BAND_ICONS[track.band]} **Now {track.band}: {effect}.**"
    return f"✨ **No longer {was}: {effect}.**"


def lines(standing: Standing) -> list[str]:
    shown = _track_lines(standing, standing.track) if standing.track else []
    if standing.conditions:
        shown.append(f"Conditions: {style.fit([plain(c) for c in standing.conditions], 400, ', ')}")
    return shown


def brief(standing: Standing) -> str:
    """The numbers on one line; empty where there are none to show."""
    parts = []
    if track := standing.track:
        parts.append(f"{bar(track.injury, track.death_at)} Injury {track.injury}/{track.death_at}")
    return " · ".join(parts)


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
    distance = f"Death at {track.death_at}: **{track.death_at - track.injury}** more"
    if track.penalty:
        distance += f" · attributes −{track.penalty}"
    return [meter, distance, *attribute_lines(track.attributes)]
