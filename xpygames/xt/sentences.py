"""Makes each sentence of `xpygames.sentences` a resource, so that a user can reword it.

This is imported only if a line names a sentence, or for -explain, -printresources and editres.
"""

from __future__ import annotations

from functools import cache

from xpygames.messages import warn
from xpygames.sentences import SUFFIX, PluralRule, english, fault_of, translate
from xpygames.xt.application import Application
from xpygames.xt.converters import STRING, Context, ConversionError, Converter
from xpygames.xt.resources import Configurable, Resource

_ENGLISH_RULE = "n != 1"


def _sentence_resource(name: str) -> Resource[str]:
    def parse(app: Context, text: str) -> str:
        text = STRING.convert(app, text).strip()
        if fault := fault_of(name, text):
            raise ConversionError(f"{name}{SUFFIX}: {fault}")
        return text

    return Resource(name + SUFFIX, SUFFIX, Converter("String", parse), english()[name])


def _compile_rule(text: str) -> PluralRule:
    """Compile a plural rule as in a PO file's Plural-Forms. Raises ValueError for other text."""
    if text == _ENGLISH_RULE:
        return lambda count: int(count != 1)
    from gettext import c2py  # slow to load

    try:
        compiled = c2py(text)
    except SyntaxError:
        raise ValueError(text) from None

    def rule(count: int) -> int:
        try:
            return compiled(count)
        except ZeroDivisionError:
            warn(f"pluralRule divides by zero for {count}, so the last form is used")
            return -1

    return rule


def _parse_rule(_app: Context, text: str) -> str:
    """Read a rule such as "n != 1", alone or inside a PO file's whole Plural-Forms line."""
    text = text.rpartition("plural=")[2].strip().removesuffix(";")
    _compile_rule(text)
    return text


class Sentences(Configurable):
    """Has a resource for each sentence, and hands their values to `xpygames.sentences`."""

    plural_rule = Resource(
        "pluralRule", "PluralRule", Converter("PluralRule", _parse_rule), _ENGLISH_RULE
    )

    def __init__(self, app: Application) -> None:
        super().__init__(app, app.scope)
        self.values_changed(set())

    def values_changed(self, attributes: set[str]) -> None:
        texts = {name: getattr(self, name + SUFFIX) for name in english()}
        translate(texts, _compile_rule(self.plural_rule))


Sentences.resources |= {name + SUFFIX: _sentence_resource(name) for name in english()}


@cache
def sentences_of(app: Application) -> Sentences:
    """Return the program's sentences. The first call puts the user's wording in force."""
    return Sentences(app)
