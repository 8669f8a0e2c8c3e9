"""Each game in a made-up language, which has none of the letters from a to z."""

import re
import string

import pytest

from tests.support import xcubes, xmcheat, xsupermine, xsweeper
from xpygames.xt.xrm.resourcefile import ResourceText

LANGUAGE = ("-xnllanguage", "qq_QQ.UTF-8")
CIPHER = str.maketrans(string.ascii_letters, "àáâãäåæçèéêëìíîïðñòóôõöøùú" * 2)
WORDS = r"\.(label|title|tip|pageLabel|\w+(Status|Comment|Text|Sentence))$"
MARKUP = r"(%\{[^|}]*|%[a-z])"


def foreign(text):
    pieces = re.split(MARKUP, text)
    return "".join(each if n % 2 else each.translate(CIPHER) for n, each in enumerate(pieces))


def install_language(desktop, command, class_name):
    """As a translator would: from -printresources to a file in the folder of the language."""
    listing = ResourceText()
    printed = desktop.run(command, "-printresources").stdout
    listing.read(re.sub(r"(?m)^!(?! \S|$)", "", printed).encode(), "listing")
    lines = [
        f"{entry.name}: " + foreign(entry.value).replace("\n", r"\n").replace("\t", r"\011")
        for entry in listing.entries
        if re.search(WORDS, entry.name) and entry.name != "xcubes.title"  # that shows the score
    ]
    (desktop.home / "qq").mkdir(exist_ok=True)
    (desktop.home / "qq" / class_name).write_text("\n".join(lines))


class Reader:
    """Collects what a game shows."""

    def __init__(self, game):
        self.game, self.seen = game, set()

    def status(self):
        text = self.game.value("message", "label")
        self.seen.add(text)
        return " ".join(text.split())

    def hears(self, english):
        self.game.desktop.wait_for(lambda: foreign(english) in self.status(), english)

    def after(self, keys, english):
        self.game.press(*keys.split())
        self.hears(english)

    def read_all(self):
        editres = self.game.editres
        for widget in editres.tree():
            if widget.class_name in ("Label", "Command", "MenuButton", "SmeBSB"):
                self.seen.add(editres.get(widget, "label"))
            elif "Shell" in widget.class_name or "." not in widget.path:
                self.seen.add(editres.get(widget, "title"))

    def complains(self, name, english, **fields):
        dialog = self.game.dialog(name)
        dialog.fill(**fields)
        dialog.press("Return")
        self.seen.add(note := dialog.value("note", "label"))
        assert foreign(english) in " ".join(note.split())
        self.close(dialog)

    def table(self, name, english):
        dialog = self.game.dialog(name)
        assert foreign(english) in dialog.value("label", "list" if name == "bestTimes" else "label")
        self.close(dialog)

    def close(self, dialog):
        dialog.point("ok")
        self.game.press("Escape")
        dialog.wait_until_closed()

    def finish(self, *own_words):
        """`own_words` are the user's, such as the name of a file."""
        self.read_all()
        words = {word for text in self.seen for word in re.findall("[A-Za-z]+", text)}
        assert words - set(own_words) == set()
        assert self.game.finish() == ""


def test_xsweeper(desktop):
    install_language(desktop, "xsweeper", "XSweeper")
    game = xsweeper.start(desktop, *LANGUAGE, "-rows", 3, "-columns", 3, "-mines", 0)
    reader = Reader(game)
    reader.hears("0 mines")
    game.point((0, 0))
    reader.after("u", "Nothing to undo")
    reader.after("Shift+r", "no unfinished game")
    reader.after("g", "A record!")
    game.choose("records", "show")
    reader.table("bestTimes", "best streak")
    game.choose("game", "custom")
    reader.complains("customSize", "Rows must be a number", rows=0)
    (desktop.home / "1").write_text("..\n.\n")
    for name, complaint in (("0", "No such file"), ("1", "the first row has 2 cells")):
        game.choose("boards", "open")
        reader.complains("openBoard", complaint, file=name)
    (desktop.home / "1").write_text(xsweeper.KNOWN)
    game.choose("boards", "open")
    game.dialog("openBoard").fill(file="1")
    game.press("Return")
    reader.hears("the field is known")
    game.forget_widgets()
    game.click((0, 0))
    reader.after("t", "Mine")
    reader.after("o", "Odds are on")
    reader.after("p", "Paused")
    game.press("p")
    game.click((2, 0))
    reader.hears("safe move existed")
    game.choose("records", "best")
    reader.hears("there is no record for")
    reader.finish()


def test_xmines(desktop):
    install_language(desktop, "xmines", "XMines")
    game = desktop.start("xmines", *LANGUAGE, "-rows", 4, "-columns", 4, "-mines", 0)
    reader = Reader(game)
    game.point("R0C0")
    reader.after("n n n", "A record!")
    game.click("title")
    game.pick("records")
    reader.table("bestTimes", "fewest moves over par")
    reader.finish()

    (desktop.home / "1").write_text("....\n..*.\n....\n.*..\n")
    game = desktop.start("xmines", *LANGUAGE, "-board", "1", "-geometry", "700x400")
    reader = Reader(game)
    game.point("R0C0")
    reader.after("w", "Safe: the 0 has no mine next to it")
    reader.after("k", "The field ends there")
    reader.after("n l", "safe move existed")
    reader.finish()


def test_xsupermine(desktop):
    install_language(desktop, "xsupermine", "XSuperMine")
    game = xsupermine.start(desktop, *LANGUAGE, "-scenario", "easy")
    reader = Reader(game)
    game.click("message", "u")
    reader.hears("Nothing to undo")
    game.choose("details", "solution")
    reader.hears("You gave up")
    game.choose("details", "rounds")
    reader.table("roundsbox", "computer")
    for fields, complaint in (({"id": "."}, "plain name"), ({"id": 1, "mines": 0}, "at level 1")):
        game.choose("application", "create")
        reader.complains("createbox", complaint, **fields)
    reader.finish()


def test_xcubes(desktop):
    install_language(desktop, "xcubes", "Cubes")
    game = xcubes.start(desktop, (2, 2, 1), *LANGUAGE, "-seed", 1, "-file", "0")
    reader = Reader(game)
    reader.hears("no record yet")
    game.click("randomize")
    reader.hears("No record")
    for button, comment in (("hint", "Hint"), ("solve", "Solved")):
        game.click(button)
        reader.hears(comment)
        reader.seen.add(game.title)
    reader.finish("xcubes", "x")  # as in 2x2x1


def test_xmcheat(desktop):
    install_language(desktop, "xmcheat", "XMCheat")
    bot = desktop.start("xmcheat", *LANGUAGE, "-geometry", "+900+900")
    reader = Reader(bot)
    reader.hears("Cheat clears")
    bot.click("solve")
    reader.hears("minesweeper with square cells")
    xmcheat.start_game(desktop, "-rows", 3, "-columns", 3, "-mines", 0)
    bot.click("solve")
    reader.hears("Won")
    reader.finish()


def test_the_info_window_names_buttons_in_the_language(desktop):
    install_language(desktop, "xsweeper", "XSweeper")
    game = xsweeper.start(desktop, *LANGUAGE)
    game.click("message", "F1")
    game.other_shell()
    game.forget_widgets()
    text = game.other_shell().value("text", "label")
    assert foreign("right click") in text
    assert "button" not in text


@pytest.mark.parametrize(
    ("line", "status", "warning"),
    [
        ("*levelSentence: {0.x} %s %{ mines |a|# b}\r", "{0.x} %s 22 b", ""),
        (
            "*levelSentence: %{mine}",
            "30x16, 22 mines",
            "levelSentence: %{mine} is no placeholder of this sentence, "
            "which has %{columns}, %{rows}, %{mines}",
        ),
        ("*levelSentence: %{mines", "30x16, 22 mines", "levelSentence: a %{ has no } of its own"),
        ("*levelSentence:", "30x16, 22 mines", "levelSentence: it is empty"),
        ("*pluralRule: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);", "few", ""),
        ("*pluralRule: 0", "one", ""),
        ("*pluralRule: exit()", "few", 'Cannot convert string "exit()" to type PluralRule'),
        (
            "*pluralRule: n%0",
            "many",
            "pluralRule divides by zero for 22, so the last form is used",
        ),
    ],
)
def test_a_line_for_a_sentence(desktop, line, status, warning):
    lines = ("-xrm", "*levelSentence: %{mines|one|few|many}", "-xrm", line)
    game = xsweeper.start(desktop, "-mines", 22, *lines)
    assert (game.status, game.finish()) == (status, warning and f"Warning: {warning}\n")


def test_a_programs_own_status_takes_forms_and_names_a_wrong_placeholder(desktop):
    lines = ("*noMinesStatus: %d %{d|a|b|c} %n", "*pluralRule: n == 0 ? 2 : 0")
    game = desktop.start("xmines", "-mines", 0, "-xrm", lines[0], "-xrm", lines[1])
    assert game.text("message").startswith("0 c %n.")
    assert "noMinesStatus: %{n} is no placeholder" in game.finish()


def test_a_status_without_spaces_is_wrapped(desktop):
    text = "地雷を避けて。" * 7
    game = xsweeper.start(desktop, "-level", "beginner", "-xrm", f"*levelSentence: {text}")
    first, second = game.status.split("\n")
    assert text.startswith(first + second.removesuffix("..."))
    assert not second.startswith("。")


def test_explain_knows_the_sentences(desktop):
    desktop.xrdb("*wonSentence: Yes\n*pasuedSentence: Wait\n*replaySentence: %{size}\n")
    report = desktop.run("xsweeper", "-explain").stdout
    assert "*wonSentence: Yes" in report.partition("Lines that match nothing")[0]
    assert "*pasuedSentence: did you mean pausedSentence?" in report
    assert "%{size} is no placeholder" in report


def test_editres_reads_and_sets_them_on_the_shell(desktop):
    game = desktop.start("xmines")
    editres, shell = game.editres, game.widgets["xmines"]
    assert ("nothingToUndoSentence", "Sentence", "String") in editres.resources(shell)
    assert editres.get(shell, "nothingToUndoSentence") == "Nothing to undo."
    assert "no placeholder" in editres.set(shell, "nothingToUndoSentence", "%{n}")
    assert editres.set(shell, "nothingToUndoSentence", "Nix") is None
    assert editres.set(shell, "edgeStatus", "Rand") is None
    for key, text in (("BackSpace", "Nix"), ("k", "Rand")):
        game.click("message", key)
        assert game.text("message") == text
