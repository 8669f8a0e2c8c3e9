"""A status of two lines, which keeps its size whatever it has to say."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from xpygames.xaw.label import Label

ONLY_A_WIDTH = "the program writes the text, and yours only gives the width"


class Status(Label):
    """The label in which a game says how it stands."""

    must_be_readable = True

    def why_ignored(self, attribute: str) -> str:
        return ONLY_A_WIDTH if attribute == "label" else super().why_ignored(attribute)


class StatusLine(Status):
    """A label that wraps its sentences. Its text in app-defaults only gives it its width."""

    line_count = 2

    def initialize(self) -> None:
        self.label = self.label.partition("\n")[0] + "\n " * (self.line_count - 1)
        super().initialize()
        self._sentences: tuple[str, ...] = ()
        self.is_cut_short = False

    def say(self, *sentences: str) -> None:
        """Each sentence starts a line, if there are lines enough."""
        self.set_values(label=self._arrange(*sentences))

    def _arrange(self, *sentences: str) -> str:
        self._sentences = sentences
        lines = [line for sentence in sentences for line in self._wrap(sentence)]
        if len(lines) > self.line_count:
            lines = self._wrap(" ".join(sentences))
        self.is_cut_short = len(lines) > self.line_count or not all(map(self._fits, lines))
        if len(lines) > self.line_count:
            lines[self.line_count - 1 :] = [lines[self.line_count - 1][:-3] + "..."]
        return "\n".join(lines)

    def say_what_fits(self, wordings: Iterable[Iterable[str]]) -> None:
        """Say the first of them that is not cut short, or else the last."""
        for sentences in wordings:
            self._arrange(*sentences)
            if not self.is_cut_short:
                break
        self.lay_out()

    def request_size(self, size: tuple[int, int]) -> None:
        """Do nothing: a long status must not resize the window."""

    def lay_out(self) -> None:
        self.say(*self._sentences)

    def _fits(self, line: str) -> bool:
        room = (self.width or self.wanted_size[0]) - 2 * self.internal_width
        return self.font_for(line).width(line) <= room

    def _wrap(self, text: str) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            gap = " "
            for piece in _unbreakable_pieces(word):
                if lines and self._fits(lines[-1] + gap + piece):
                    lines[-1] += gap + piece
                else:
                    lines.append(piece)
                gap = ""
        return lines


def _unbreakable_pieces(word: str) -> list[str]:
    """Chinese and Japanese have no spaces: a line may start at any kana or ideograph."""
    starts = [at for at, sign in enumerate(word) if at and "\u3041" <= sign <= "\u9fff"]
    return [word[start:end] for start, end in pairwise([0, *starts, len(word)])]
