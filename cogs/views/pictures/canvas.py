"""Drawing at twice the size and scaling down, for smooth edges."""

from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

Colour: TypeAlias = tuple[int, int, int]
Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]

SCALE = 2
WIDTH = 720
GROUND: Colour = (24, 27, 36)
WELL: Colour = (47, 53, 68)
INK: Colour = (240, 242, 247)
FAINT: Colour = (160, 170, 190)
SOUND: Colour = (104, 122, 150)
STEEL: Colour = (196, 208, 224)
GREEN: Colour = (74, 190, 130)
BLUE: Colour = (92, 164, 240)
YELLOW: Colour = (240, 200, 90)
ORANGE: Colour = (240, 140, 60)
RED: Colour = (232, 76, 76)
CRIMSON: Colour = (178, 44, 92)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def scaled(points: Sequence[Point]) -> list[Point]:
    return [(x * SCALE, y * SCALE) for x, y in points]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=256)
def _lettering(text: str, size: int, anchor: str, bold: bool) -> tuple[Image.Image, int, int]:
    """A mask and its offset from the anchor. Setting type is most of the cost of a picture."""
    font, weight = _font(size * SCALE), 1 + bold * size // 24
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor, stroke_width=weight))
    mask = Image.new("L", (right - left + SCALE, bottom - top + SCALE))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor, stroke_width=weight)
    return mask.reduce(SCALE), left // SCALE, top // SCALE


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH * SCALE, height * SCALE), GROUND)
        self.pen = ImageDraw.Draw(self.image)
        self._words: list[tuple[Image.Image, int, int, Colour]] = []

    def box(self, box: Box, colour: Colour, radius: int = 0) -> None:
        self.pen.rounded_rectangle(scaled([box[:2], box[2:]]), radius * SCALE, colour)

    def shape(self, points: Sequence[Point], colour: Colour) -> None:
        self.pen.polygon(scaled(points), colour)

    def line(self, points: Sequence[Point], colour: Colour, width: int = 2) -> None:
        self.pen.line(scaled(points), colour, width * SCALE)

    def meter(self, box: Box, share: float, colour: Colour) -> None:
        left, top, right, bottom = box
        self.box(box, WELL, 7)
        if share > 0:
            self.box((left, top, left + max(8, (right - left) * min(share, 1)), bottom), colour, 7)

    def text(
        self, at: Point, text: str, size: int, colour: Colour = INK, anchor: str = "ls"
    ) -> None:
        """Large text is bold. Anchors are Pillow's: left, middle or right, on the baseline."""
        mask, left, top = _lettering(text, size, anchor, size >= 36)
        self._words.append((mask, round(at[0]) + left, round(at[1]) + top, colour))

    def png(self) -> bytes:
        image = self.image.reduce(SCALE)
        for mask, left, top, colour in self._words:
            image.paste(colour, (left, top), mask)
        file = BytesIO()
        image.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
        return file.getvalue()
