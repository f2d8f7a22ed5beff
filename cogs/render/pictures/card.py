"""The wound card. Its embed carries the same facts in words."""

from functools import lru_cache
from itertools import pairwise

from cogs.render import standing as standing_view
from cogs.render.pictures import canvas as c
from cogs.render.pictures import figure
from cogs.render.pictures.canvas import Canvas, Colour
from cogs.render.reply import Upload
from data.reports.characters import Profile
from rules.house import HouseRules
from rules.sheet import ATTRIBUTES, Location, Who, spoken
from rules.standing import Standing, Track, Vitals

_LEFT, _RIGHT, _COLUMN = 26, c.WIDTH - 26, 452
_STATES = {"unhurt": c.GREEN, "hurt": c.YELLOW, "unconscious": c.BLUE, "dead": c.RED}
_BANDS = {"minor": c.YELLOW, "serious": c.ORANGE, "severe": c.RED, "critical": c.CRIMSON}


def card(profile: Profile, rules: HouseRules) -> Upload | None:
    """None where the audience may see no numbers."""
    now = profile.standing
    if not (now.vitals or now.track):
        return None
    struck = tuple(profile.struck.items()) if now.vitals else ()
    nameless = Standing(
        Who(0, ""), now.state, now.state, track=now.track, vitals=now.vitals, waiting=now.waiting
    )
    return Upload("wound-card.png", draw(nameless, struck, rules), _alt_text(profile))


@lru_cache(maxsize=64)
def draw(now: Standing, struck: tuple[tuple[Location, int], ...], rules: HouseRules) -> bytes:
    """The picture has no name on it, so characters in the same state share one."""
    canvas = Canvas(380 if not now.vitals else 650 if now.track else 504)
    if now.vitals:
        figure.draw(canvas, now.vitals, dict(struck))
        _vitals(canvas, now, now.vitals)
    if now.track:
        _track(canvas, now.track, rules, top=548 if now.vitals else 150)
    if now.track and not now.vitals:
        _heading(canvas, now, now.track)
        _attributes(canvas, now.track)
    return canvas.png()


def _ink(now: Standing) -> Colour:
    colour = _BANDS.get(standing_view.gravity(now)[0], _STATES[now.state])
    return c.blend(colour, c.INK, 0.2)


def _heading(canvas: Canvas, now: Standing, track: Track) -> None:
    canvas.text((_LEFT, 66), standing_view.word(now).upper(), 44, _ink(now))
    if now.state != "dead":
        canvas.text((_RIGHT, 64), f"{track.death_at - track.injury} from death", 30, c.FAINT, "rs")


def _vitals(canvas: Canvas, now: Standing, vitals: Vitals) -> None:
    canvas.line([(_COLUMN - 20, 26), (_COLUMN - 20, 478)], c.WELL)
    words = "OUT COLD" if now.state == "unconscious" else standing_view.word(now).upper()
    canvas.text((_COLUMN, 62), words, 44 if len(words) < 9 else 28, _ink(now))
    share = vitals.body_now / vitals.body
    health = c.GREEN if share > 0.5 else c.ORANGE if share > 0.25 else c.RED
    _score(canvas, 124, "Body", vitals.body_now, vitals.body, health)
    _score(canvas, 250, "Stamina", vitals.stamina_now, vitals.stamina, c.BLUE)
    notes = [f"Helm {vitals.helm}" if vitals.helm else "No helm"]
    if vitals.repairable:
        notes = ["Bleeding 1 a turn", f"Needs {_short(1 - vitals.body_now)} repair"]
    if now.waiting:
        notes.append(f"{now.waiting} to assess")
    for line, note in enumerate(notes):
        canvas.text((_COLUMN, 400 + 42 * line), note, 30, c.INK if vitals.repairable else c.FAINT)


def _score(canvas: Canvas, top: int, label: str, value: int, full: int, colour: Colour) -> None:
    canvas.text((_COLUMN, top), label, 28, c.FAINT)
    canvas.text((_COLUMN, top + 48), _short(value), 48)
    canvas.text((_RIGHT, top + 48), f"of {full}", 28, c.FAINT, "rs")
    canvas.meter((_COLUMN, top + 62, _RIGHT, top + 84), value / full if full else 0, colour)


def _track(canvas: Canvas, track: Track, rules: HouseRules, top: int) -> None:
    """It empties from the right, as Body does, through the bands that lie before death."""
    starts = (0, rules.serious_at, rules.severe_at, rules.critical_at, track.death_at)

    def x(injury: int) -> float:
        return _RIGHT - (_RIGHT - _LEFT) * min(injury / track.death_at, 1)

    for (name, colour), (start, stop) in zip(_BANDS.items(), pairwise(starts), strict=True):
        left, right = x(stop), x(start) - 3 * bool(start)
        if right <= left:
            continue
        canvas.box((left, top, right, top + 44), c.blend(c.GROUND, colour, 0.2))
        if x(track.injury) > left:
            canvas.box((left, top, min(right, x(track.injury)), top + 44), colour)
        if right - left > 100:
            colour_of_name = c.INK if name == track.band else c.FAINT
            canvas.text(((left + right) / 2, top + 78), name, 28, colour_of_name, "ms")
    here = round(x(track.injury))
    canvas.shape([(here - 11, top - 14), (here + 11, top - 14), (here, top + 4)], c.INK)
    canvas.text((_LEFT, top - 22), f"death at {track.death_at}", 28, c.FAINT)
    canvas.text((_RIGHT, top - 22), f"Injury {_short(track.injury)}", 28, anchor="rs")


def _attributes(canvas: Canvas, track: Track) -> None:
    step = (_RIGHT - _LEFT + 8) / len(ATTRIBUTES)
    for column, (name, dice) in enumerate(zip(ATTRIBUTES, track.attributes, strict=True)):
        left = _LEFT + column * step
        canvas.box((left, 258, left + step - 8, 356), c.WELL, 10)
        colour = c.RED if not dice else c.ORANGE if track.penalty else c.INK
        canvas.text((left + step / 2 - 4, 308), str(dice), 44, colour, "ms")
        canvas.text(
            (left + step / 2 - 4, 342),
            name[: 4 if name == "Mind" else 3].upper(),
            26,
            c.FAINT,
            "ms",
        )


def _short(number: int) -> str:
    return str(number) if abs(number) < 10_000 else f"{int(number / 1000)}k"


def _alt_text(profile: Profile) -> str:
    now = profile.standing
    facts = [f"Wound card for {now.who.name}: {standing_view.word(now)}"]
    if track := now.track:
        facts.append(f"Injury {track.injury}, death at {track.death_at}")
    if vitals := now.vitals:
        facts.append(f"Body {vitals.body_now} of {vitals.body}")
        facts.append(f"Stamina {vitals.stamina_now} of {vitals.stamina}")
        facts += [f"Body lost to the {at} {total}" for at, total in profile.struck.items()]
        facts += [f"{spoken(x.location)} {x.damage}, {x.state}".capitalize() for x in vitals.limbs]
    return ". ".join(facts) + "."
