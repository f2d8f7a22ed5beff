"""Text to tree. An expression is understood whole, or refused with the place and the cause."""

import re
from functools import lru_cache
from typing import NoReturn

from rules import limits
from rules.dice.tree import Count, Dice, Name, Node, Number, Operation
from rules.errors import Refusal
from rules.text import fold, quote

_SIGNS = str.maketrans("−–—‐×÷", "----*/")
_LETTER = r"[^\W\d_]"
_DICE = re.compile(rf"([0-9]+)?(?: ?d| d )([0-9]+|%)|([0-9]+) ?(?:dice|die|d)(?!{_LETTER})")
_KEEP = re.compile(r" ?(kh|kl|k|dl|dh) ?([0-9]+)")
_COUNT = re.compile(r">=([0-9]+)(?:double([0-9]+))?")
_NUMBER = re.compile(r"[0-9]+")
_WORDS = re.compile(rf"{_LETTER}+(?:[ ']{_LETTER}+)*")
_TIMES = re.compile(r"x(?= ?[0-9(])")
_UNSUPPORTED = (
    (re.compile(r"[<>=]"), "Counting successes is written as in 8d10>=7"),
    (re.compile(r"r[or]?[0-9<>]"), "Rerolls aren't supported"),
    (re.compile(r"df\b"), "Fudge dice aren't supported"),
    (re.compile(r"[.,][0-9]"), "Only whole numbers work, with no separators"),
    (re.compile(r"(kh|kl|k|dl|dh)\b"), "Say how many dice to keep or drop, as in 4d6kh3"),
    (re.compile(r"[0-9(]|d[0-9%]"), "Put + or − between the parts"),
    (re.compile(r"\)"), "This bracket was never opened"),
)
_EXAMPLES = "Try 5, 3d6+2, High or a trait such as Agility"


def normalise(text: str) -> str:
    return fold(text).translate(_SIGNS)


def is_plain_name(key: str) -> bool:
    return _WORDS.fullmatch(key) is not None


@lru_cache(maxsize=1024)
def parse(text: str, odd_names: tuple[str, ...] = (), sides: int = 6) -> Node:
    """`odd_names` are the known names with digits or punctuation, normalised, longest first.

    `sides` are those of a die that doesn't say, as in 3d.
    """
    return _Parser(normalise(text), odd_names, sides).whole()


class _Parser:
    def __init__(self, text: str, odd_names: tuple[str, ...], sides: int) -> None:
        self.sides = sides
        self.text = text
        self.odd_names = odd_names
        self.at = 0

    def whole(self) -> Node:
        # Normalising can lengthen text, and the length is what bounds the depth of the tree.
        limits.at_most(len(self.text), limits.EXPRESSION_LENGTH, "characters in an expression")
        if not self.text:
            raise Refusal(f"There are no dice to read. {_EXAMPLES}.")
        node = self.sum(0)
        if self.peek():
            self.refuse_rest()
        return node

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while (sign := self.peek()) in ("+", "-"):
            self.at += 1
            node = Operation(sign, node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.term(depth)
        while (sign := self.peek()) in ("*", "/") or _TIMES.match(self.text, self.at):
            self.at += 1
            node = Operation("/" if sign == "/" else "*", node, self.term(depth))
        return node

    def term(self, depth: int) -> Node:
        first = self.peek()
        if not first:
            self.refuse("A number or dice must follow")
        for name in self.odd_names:
            end = self.at + len(name)
            if self.text.startswith(name, self.at) and not self.text[end : end + 1].isalnum():
                self.at = end
                return Name(name)
        if first == "(":
            return self.bracket(depth + 1)
        if found := self.take(_DICE):
            return self.dice(found)
        if found := self.take(_NUMBER):
            return Number(limits.within("A number", int(found[0]), 0, limits.TOTAL))
        if not (found := self.take(_WORDS)):
            self.refuse(f"A number, dice or a trait belongs here. {_EXAMPLES}")
        return Name(found[0])

    def bracket(self, depth: int) -> Node:
        limits.at_most(depth, limits.BRACKET_DEPTH, "levels of brackets")
        self.at += 1
        node = self.sum(depth)
        if not self.peek():
            self.refuse("A bracket is never closed")
        if self.peek() != ")":
            self.refuse_rest()
        self.at += 1
        return node

    def dice(self, found: re.Match[str]) -> Dice:
        count = int(found[1] or found[3] or 1)
        sides = 100 if found[2] == "%" else int(found[2] or self.sides)
        limits.at_most(count, limits.DICE, "dice in a roll")
        limits.within("A die's sides", sides, 1, limits.SIDES)
        if counts := self.take(_COUNT):
            return Dice(count, sides, counts=Count(int(counts[1]), int(counts[2] or 0)))
        explode = self.bang()
        keep = self.take(_KEEP)
        explode = explode or self.bang()
        if explode and sides == 1:
            raise Refusal("A one-sided die would explode for ever. Drop the “!”.")
        if not keep:
            return Dice(count, sides, explode=explode)
        if explode:
            raise Refusal("Dice can explode or be kept and dropped, but not both.")
        number = limits.within("The dice kept or dropped", int(keep[2]), 0, count)
        kept = count - number if keep[1].startswith("d") else number
        return Dice(count, sides, kept, keep_lowest=keep[1] in ("kl", "dh"))

    def bang(self) -> bool:
        found = self.peek() == "!"
        self.at += found
        return found

    def peek(self) -> str:
        if self.text.startswith(" ", self.at):
            self.at += 1
        return self.text[self.at : self.at + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def refuse_rest(self) -> NoReturn:
        causes = (cause for form, cause in _UNSUPPORTED if form.match(self.text, self.at))
        self.refuse(next(causes, f"That isn't dice notation. {_EXAMPLES}"))

    def refuse(self, cause: str) -> NoReturn:
        rest = self.text[self.at :]
        place = quote(rest) if rest else "the end"
        raise Refusal(f"I can't read {quote(self.text)} at {place}. {cause}.")
