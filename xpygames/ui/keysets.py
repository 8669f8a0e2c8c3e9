"""The main form of a game that offers W, A, S and D as direction keys."""

from xpygames.xaw.form import Form
from xpygames.xt.converters import TRANSLATIONS, words
from xpygames.xt.input.translations import Table
from xpygames.xt.resources import Resource


class KeySetForm(Form):
    """A Form whose `keys` resource puts a second set of bindings before its usual ones."""

    keys = Resource("keys", "Keys", words("Keys", "usual", "wasd"), "usual")
    wasd_translations = Resource("wasdTranslations", "WasdTranslations", TRANSLATIONS, None)

    def added_bindings(self) -> Table | None:
        added = super().added_bindings()
        if self.keys != "wasd":
            return added
        return added.merge(self.wasd_translations) if added else self.wasd_translations

    def values_changed(self, attributes: set[str]) -> None:
        if attributes & {"keys", "wasd_translations"}:
            self._compose_translations()
        super().values_changed(attributes)
