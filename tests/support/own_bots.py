"""Bots as their authors would write them, in a file."""

from textwrap import dedent, indent


def write_bot(folder, body, name="MyBot", above=""):
    """Returns the spec of a class with this body."""
    path = folder / f"{name.lower()}.py"
    source = f"from upcard import *\n{above}\nclass {name}(Bot):\n{indent(dedent(body), '    ')}\n"
    path.write_text(source, encoding="utf-8")
    return f"{path}:{name}"
