import csv

from xpygames.apps.tools.csvout import write_csv


def test_text_stays_text_and_numbers_stay_numbers(capfd):
    row = {"a": "=1+1", "b": ' "@x;-2', "c": -3, "d": True, "e": None, "f": "x,\ny\x1b", "g": 0}
    write_csv("abcdef", [row])
    headings, line = capfd.readouterr().out.splitlines()
    assert headings == "a,b,c,d,e,f"
    *cells, controls = next(csv.reader([line]))
    assert cells == ["'=1+1", "' \"@x;'-2", "-3", "1", ""]
    assert controls.isprintable() and controls.startswith("x,")


def test_each_row_is_printed_before_the_next_is_made(capfd):
    def rows():
        yield {"a": 1}
        assert capfd.readouterr().out == "a\n1\n"
        yield {"a": 2}

    write_csv("a", rows())
    assert capfd.readouterr().out == "2\n"
