"""The texts that are resources of one program, with their English in its app-defaults."""

from __future__ import annotations

import re

from xpygames.messages import warn
from xpygames.sentences import placeholder_fault
from xpygames.xt.converters import STRING, Context, Converter
from xpygames.xt.resources import Resource


def wording(name: str, ending: str, class_name: str, letters: str = "") -> Resource[str]:
    """`letters` are its placeholders, for fill_letters. Any other is named, and shown as it is."""

    def parse(app: Context, text: str) -> str:
        if "%" in text:
            spelt_out = re.sub(r"%([a-zA-Z])", r"%{\1}", text)
            if fault := placeholder_fault(spelt_out, list(letters)):
                warn(f"{name}{ending}: {fault}")
        return STRING.convert(app, text)

    return Resource(name + ending, class_name, Converter("String", parse), name)
