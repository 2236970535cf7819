"""The tables and keys of scene files, as the engine's JSON Schema lists them."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native


@dataclass(frozen=True)
class Section:
    """One kind of table, such as `object`. The top of the file has no name."""

    name: str
    doc: str
    is_named: bool
    keys: dict[str, Any]
    #: The further keys of each shape or kind.
    variants: dict[str, dict[str, Any]]

    def check(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in self.keys:
                close = difflib.get_close_matches(key, self.keys, n=1)
                hint = f"did you mean `{close[0]}`?" if close else f"it has {', '.join(self.keys)}"
                raise _native.Error(f"`{self.name or 'Scene'}` has no key `{key}`; {hint}")

    def takes_array(self, key: str, variant: object) -> bool:
        form = self.variants.get(str(variant), {}).get(key, self.keys[key])
        return any(".npy" in choice.get("pattern", "") for choice in form.get("anyOf", []))


def _section(name: str, schema: dict[str, Any]) -> Section:
    each = schema.get("additionalProperties") or schema.get("items") or schema
    table = each.get("anyOf", [each])[0]
    variants = {
        choice["const"]: case["then"]["properties"]
        for case in table.get("allOf", [])
        for choice in case["if"]["properties"].values()
    }
    return Section(name, schema["description"], bool(schema.get("additionalProperties")), table["properties"], variants)


_ROOT = json.loads(_native.schema())
SECTIONS = {
    name: _section(name, schema)
    for name, schema in _ROOT["properties"].items()
    if schema.get("type") in ("object", "array")
}
TOP = Section("", _ROOT["description"], False, {k: v for k, v in _ROOT["properties"].items() if k not in SECTIONS}, {})
