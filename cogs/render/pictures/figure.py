"""A figure seen from the front, so that its left is on the viewer's right."""

import math
from collections.abc import Mapping
from functools import cache
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw

from cogs.render.pictures import canvas as c
from cogs.render.pictures.canvas import Canvas, Colour, Point
from rules.sheet import LIMBS, Limb, Location, spoken
from rules.standing import Vitals

_CENTRE, _TOP, _UNIT = 216, 30, 4.45
# Outlines of the figure's left half, in hundredths of its height.
_HEAD = [(1.2, 0), (4.2, 1), (5.2, 5), (4.8, 9.4), (3, 12.8), (0.9, 13.8)]
_CHEST = [
    (0.6, 14.5), (2.8, 13.6), (2.7, 16.2), (6, 17.6), (9.7, 18.4), (9.4, 24), (9.3, 29),
    (7.4, 36), (7.3, 40), (8.9, 46.4), (4.4, 49), (0.8, 53),
]  # fmt: skip
_ARM = [
    (10, 18.4), (13.2, 19.8), (14.6, 24), (15.4, 30), (16.4, 35), (18.6, 39.6), (19.9, 47.6),
    (22.4, 50.4), (22.6, 54.6), (21, 57.8), (18.6, 55.6), (17.5, 49.6), (14.1, 42.6),
    (12.4, 37), (10.2, 30.6), (10, 24),
]  # fmt: skip
_LEG = [
    (9, 46.4), (10.3, 54), (10, 62), (8.8, 70), (9.8, 77), (8.5, 86), (7.4, 93.4), (10.6, 97.8),
    (9.6, 100), (3.8, 100), (4, 93), (3.3, 85), (2.5, 78), (3.2, 71), (1.6, 63), (0.6, 53.6),
    (4.8, 49.8),
]  # fmt: skip
_HELM = [(0.4, -2.6), (4.4, -1), (6, 3), (6.5, 5.2), (6.3, 6), (3, 5.6)]
# Each with the height of its number.
_TRUNK: tuple[tuple[Location, float], ...] = (("head", 9.5), ("chest", 31))


def draw(canvas: Canvas, vitals: Vitals, struck: Mapping[Location, int]) -> None:
    canvas.text((22, 52), "RIGHT", 26, c.FAINT)
    canvas.text((2 * _CENTRE - 22, 52), "LEFT", 26, c.FAINT, "rs")
    for location, height in _TRUNK:
        damage = struck.get(location, 0)
        canvas.shape(_outline(location), _shade(damage, vitals.body))
        if damage:
            beside = location == "head"
            at = _place((9.5 * beside, height))
            canvas.text(
                at, _short(damage), 36, c.INK if beside else c.GROUND, "ls" if beside else "ms"
            )
    if vitals.helm:
        canvas.shape([_place(point) for point in _smooth(_whole(_HELM), 2)], c.STEEL)
    recorded = {limb.location: limb for limb in vitals.limbs}
    for name in LIMBS:
        _limb(canvas, recorded.get(name, Limb(name)), vitals.body)


def _limb(canvas: Canvas, limb: Limb, body: int) -> None:
    outline = _outline(limb.location)
    colour = _shade(limb.damage, body) if limb.state == "sound" else c.RED
    if limb.state == "severed":
        for start in range(0, len(outline) - 3, 6):
            canvas.line(outline[start : start + 4], c.FAINT)
    else:
        canvas.shape(outline, colour)
    if limb.state != "sound":
        ink = c.RED if limb.state == "severed" else c.GROUND
        canvas.paint(ink, *_marking(limb.location, limb.state))
    if limb.damage or limb.state != "sound":
        left = limb.location.startswith("left")
        x, anchor = (2 * _CENTRE - 22, "rs") if left else (22, "ls")
        y = 140 if limb.location.endswith("arm") else 360
        part = spoken(limb.location).split()[1]
        canvas.text(
            (x, y),
            f"{part} {_short(limb.damage) if limb.damage else ''}".strip(),
            30,
            anchor=anchor,
        )
        if limb.state != "sound":
            canvas.text((x, y + 32), limb.state, 28, c.blend(c.RED, c.INK, 0.3), anchor)


@cache
def _marking(location: Location, state: str) -> tuple[Image.Image, tuple[int, int]]:
    """Stripes for useless, a cross-hatch for maimed, and a ragged stump for severed."""
    outline = c.scaled(_outline(location))
    xs, ys = zip(*outline, strict=True)
    left, top = (int(min(edge)) // c.SCALE * c.SCALE for edge in (xs, ys))
    width, height = int(max(xs)) - left + 2, int(max(ys)) - top + 2
    limb, pattern = Image.new("L", (width, height)), Image.new("L", (width, height))
    ImageDraw.Draw(limb).polygon([(x - left, y - top) for x, y in outline], 255)
    pen = ImageDraw.Draw(pattern)
    if state == "severed":
        teeth = [(x, height * 0.24 + 14 * (x // 12 % 2)) for x in range(0, width + 12, 12)]
        pen.polygon([(0, 0), *teeth, (width, 0)], 255)
    for y in range(-width, height + width, 30) if state != "severed" else ():
        pen.line([(0, y), (width, y + width)], 255, 8)
        if state == "maimed":
            pen.line([(0, y), (width, y - width)], 255, 8)
    return ImageChops.multiply(limb, pattern).reduce(c.SCALE), (left // c.SCALE, top // c.SCALE)


@cache
def _outline(location: str) -> list[Point]:
    if location in ("head", "chest"):
        points = _whole(_HEAD if location == "head" else _CHEST)
    else:
        side = 1 if location.startswith("left") else -1
        points = [(side * x, y) for x, y in (_ARM if location.endswith("arm") else _LEG)]
    return [_place(point) for point in _smooth(points, 3)]


def _whole(half: list[tuple[float, float]]) -> list[Point]:
    return [*half, *((-x, y) for x, y in reversed(half))]


def _smooth(points: list[Point], rounds: int) -> list[Point]:
    """Cuts every corner, again and again."""
    for _ in range(rounds):
        points = [
            (x + (to_x - x) * share, y + (to_y - y) * share)
            for (x, y), (to_x, to_y) in pairwise([*points, points[0]])
            for share in (0.25, 0.75)
        ]
    return points


def _place(point: Point) -> Point:
    return _CENTRE + point[0] * _UNIT, _TOP + point[1] * _UNIT


def _shade(damage: int, body: int) -> Colour:
    if not damage:
        return c.SOUND
    return c.blend(c.YELLOW, c.RED, math.sqrt(min(damage / body, 1)))


def _short(number: int) -> str:
    return str(number) if number < 1000 else "999+"
