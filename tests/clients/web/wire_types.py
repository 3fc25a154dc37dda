"""Writes the protocol as TypeScript types, so that `tsc` holds the scripts to the real messages.

Run it once the schema is pinned: python tests/clients/web/wire_types.py
"""

import json
from pathlib import Path
from typing import get_args

from upcard.codes import Sent

SCHEMA = Path(__file__).parents[3] / "docs" / "protocol.schema.json"
TARGET = Path(__file__).parents[3] / "clients" / "web" / "wire.d.ts"

PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def type_of(schema):
    match schema:
        case {"$ref": reference}:
            return reference.rpartition("/")[2]
        case {"anyOf": choices}:
            return " | ".join(map(type_of, choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"properties": fields}:
            optional = dict.fromkeys(fields, "?") | dict.fromkeys(schema["required"], "")
            members = (f"{name}{optional[name]}: {type_of(fields[name])}" for name in fields)
            return f"{{ {'; '.join(members)} }}"
        case {"type": "object"}:
            return f"Record<string, {type_of(schema['additionalProperties'])}>"
        case {"prefixItems": items}:
            return f"[{', '.join(map(type_of, items))}]"
        case {"type": "array"}:
            return f"Array<{type_of(schema['items'])}>"
        case {"type": "null"}:
            return "null"
    return PLAIN[schema["type"]]


def declarations():
    schema = json.loads(SCHEMA.read_text(encoding="utf-8"))
    types = {"Request": schema["request"], "Message": schema["frame"]["items"], **schema["$defs"]}
    types["Code"] = {"enum": get_args(Sent)}
    for name in ("Refused", "Notice", "Left", "Goodbye"):
        types[name]["properties"]["code"] = {"$ref": "Code"}
    lines = "".join(f"  type {name} = {type_of(each)};\n" for name, each in types.items())
    heading = "// Generated from protocol/ by tests/clients/web/wire_types.py."
    return f"{heading}\ndeclare namespace Wire {{\n{lines}}}\n"


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
