"""A bot's arguments, as in `my_bot.py:MyBot(15, path="q.json")`. Nothing in them is ever run."""

import ast
import inspect
import re
from typing import Any

from ..refusal import Refusal, quote

_CALL = re.compile(r"(.+?:\w+)\s*(\(.*)", re.DOTALL)
_UNREADABLE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)


def without_arguments(spec: str) -> str:
    return found[1] if (found := _CALL.match(spec)) else spec


def is_unfinished(spec: str) -> bool:
    """Whether it opens arguments, and does not close them."""
    return bool(found := _CALL.match(spec)) and not _parse(found[2])


def read_arguments(spec: str) -> tuple[list[Any], dict[str, Any]]:
    """New values each time, so that two bots never share a list."""
    if not (found := _CALL.match(spec)):
        return [], {}
    call = _parse(found[2])
    names = [each.arg for each in call.keywords if each.arg] if call else []
    if not call or len({*names}) < len(call.keywords):
        cause = f"Cannot read the arguments {quote(found[2])}"
        raise Refusal("bad_bots", f"{cause}. Write them as in Python: MyBot(15, path='q.json').")
    values = [_literal(each.value) for each in call.keywords]
    return [*map(_literal, call.args)], dict(zip(names, values, strict=True))


def check_arguments(kind: type, spec: str) -> None:
    args, keywords = read_arguments(spec)
    if args or keywords:
        signature = inspect.signature(kind)
        try:
            signature.bind(*args, **keywords)
        except TypeError as error:
            takes = f"Its __init__ takes {', '.join(signature.parameters) or 'none'}"
            cause = f"{kind.__name__} cannot take those arguments: {error}"
            raise Refusal("bad_bots", f"{cause}. {takes}.") from None


def _parse(brackets: str) -> ast.Call | None:
    try:
        call = ast.parse(f"bot{brackets}".strip(), mode="eval").body
    except _UNREADABLE:
        return None
    return call if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) else None


def _literal(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except _UNREADABLE:
        cause = f"A bot's arguments are literals, and {quote(ast.unparse(node))} is not one"
        fix = """Text needs quotes that the shell leaves in: "my_bot.py:MyBot(path='q.json')"."""
        raise Refusal("bad_bots", f"{cause}. {fix}") from None
