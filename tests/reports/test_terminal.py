from rich.text import Text

from upcard.reports.terminal import printable


def test_nothing_that_a_terminal_obeys_is_printed():
    assert printable(Text("a\x1b[2J\x9b\u202eé")).plain == "a?[2J??é"
    assert printable(Text("é"), ascii_only=True).plain == "?"
