"""Reads rustdoc's JSON for several crates, and spells their types as a user of `turnery` would."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = Any
Definition = tuple[str, ...]

STANDARD_CRATES = {"core", "alloc", "std"}
# Rustdoc lists these, but stable Rust cannot name them.
UNSTABLE_TRAITS = {"Freeze", "UnsafeUnpin", "StructuralPartialEq", "TrivialClone"}


class Unnameable(Exception):
    """Something that users of `turnery` have no name for."""


def variant_of(value: Json) -> tuple[str, Json]:
    """The tag and the contents of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def is_public(item: Json) -> bool:
    return bool(item["visibility"] == "public")


@dataclass
class Crate:
    """One crate's JSON. Its ids mean nothing in another's, so items are matched by where they are defined."""

    data: Json

    def item(self, item_id: int) -> Json:
        return self.data["index"][str(item_id)]

    def definition(self, item_id: int) -> Definition:
        return tuple(self.data["paths"].get(str(item_id), {"path": ["hidden"]})["path"])

    def items(self, kind: str) -> list[Json]:
        """Those of its own items that are of this kind."""
        return [item for item in self.data["index"].values() if item["crate_id"] == 0 and kind in item["inner"]]


class Api:
    """What `turnery` exports, wherever it is defined."""

    def __init__(self, files: Iterable[Path]) -> None:
        self.crates = {file.stem: Crate(json.loads(file.read_text())) for file in files}
        self.names: dict[Definition, str] = {}
        top = self.crates["turnery"]
        for item in filter(is_public, map(top.item, top.item(top.data["root"])["inner"]["module"]["items"])):
            use = item["inner"].get("use", {"id": item["id"], "name": item["name"], "is_glob": False})
            if use["is_glob"] or top.definition(use["id"]) in self.names:
                raise NotImplementedError(f"a glob, or a second name: {use}")
            self.names[top.definition(use["id"])] = use["name"]

    def find(self, definition: Definition) -> tuple[Crate, Json]:
        crate = self.crates[definition[0]]
        ids = (int(key) for key, entry in crate.data["paths"].items() if tuple(entry["path"]) == definition)
        return crate, crate.item(next(ids))

    def name(self, definition: Definition) -> str:
        if definition in self.names:
            return f"turnery::{self.names[definition]}"
        if definition[0] in STANDARD_CRATES and definition[-1] not in UNSTABLE_TRAITS:
            return f"std::{definition[1]}::{definition[-1]}"
        raise Unnameable("::".join(definition))


@dataclass
class Speller:
    """Turns one crate's types into Rust, with `Self` spelled out."""

    api: Api
    crate: Crate
    self_type: str = "Self"

    def type(self, value: Json) -> str:
        kind, inner = variant_of(value)
        match kind:
            case "primitive":
                return "!" if inner == "never" else str(inner)
            case "generic":
                return self.self_type if inner == "Self" else str(inner)
            case "resolved_path":
                return self.path(inner)
            case "tuple":
                return f"({''.join(f'{self.type(part)}, ' for part in inner).rstrip()})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                lifetime = f"{inner['lifetime']} " if inner["lifetime"] else ""
                target = self.type(inner["type"])
                return f"&{lifetime}{'mut ' * inner['is_mutable']}{f'({target})' if ' + ' in target else target}"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                parts = [self.binder(part["generic_params"]) + self.path(part["trait"]) for part in inner["traits"]]
                return "dyn " + " + ".join(parts + ([inner["lifetime"]] if inner["lifetime"] else []))
            case "qualified_path":
                owner, trait = self.type(inner["self_type"]), inner["trait"]
                return (
                    f"<{owner} as {self.path(trait)}>::{inner['name']}"
                    if trait["path"]
                    else f"{owner}::{inner['name']}"
                )
        raise NotImplementedError(kind)

    def path(self, path: Json) -> str:
        return self.api.name(self.crate.definition(path["id"])) + self.arguments(path["args"])

    def arguments(self, arguments: Json) -> str:
        if not arguments:
            return ""
        kind, inner = variant_of(arguments)
        if kind == "parenthesized":
            return f"({', '.join(map(self.type, inner['inputs']))}){self.output(inner['output'])}"
        parts = [self.argument(argument) for argument in inner["args"]]
        for constraint in inner["constraints"]:
            kind, value = variant_of(constraint["binding"])
            binding = f" = {self.type(value['type'])}" if kind == "equality" else f": {self.bounds(value)}"
            parts.append(constraint["name"] + binding)
        return angled(parts)

    def argument(self, argument: Json) -> str:
        kind, inner = variant_of(argument)
        return self.type(inner) if kind == "type" else str(inner["expr"] if kind == "const" else inner)

    def output(self, output: Json) -> str:
        return f" -> {self.type(output)}" if output else ""

    def binder(self, parameters: Json) -> str:
        return f"for{angled(parameter['name'] for parameter in parameters)} " if parameters else ""

    def bounds(self, bounds: Json) -> str:
        return " + ".join(map(self.bound, bounds))

    def bound(self, bound: Json) -> str:
        kind, inner = variant_of(bound)
        if kind == "outlives":
            return str(inner)
        if kind == "use":
            return "use<" + ", ".join(variant_of(captured)[1] for captured in inner) + ">"
        return (
            self.binder(inner["generic_params"])
            + ("?" if inner["modifier"] == "maybe" else "")
            + self.path(inner["trait"])
        )

    def parameters(self, *all_generics: Json) -> str:
        """The parameters to declare, lifetimes first. Their bounds are left to `conditions`."""
        declared = []
        for parameter in named_parameters(*all_generics):
            constant = parameter["kind"].get("const")
            declared.append(
                f"const {parameter['name']}: {self.type(constant['type'])}" if constant else parameter["name"]
            )
        return angled(sorted(declared, key=lambda text: not text.startswith("'")))

    def conditions(self, *all_generics: Json) -> str:
        clauses = []
        for parameter in named_parameters(*all_generics):
            _, inner = variant_of(parameter["kind"])
            if bounds := self.bounds(inner.get("bounds", [])) or " + ".join(inner.get("outlives", [])):
                clauses.append(f"{parameter['name']}: {bounds}")
        for predicate in (predicate for generics in all_generics for predicate in generics["where_predicates"]):
            inner = predicate["bound_predicate"]
            clauses.append(
                f"{self.binder(inner['generic_params'])}{self.type(inner['type'])}: {self.bounds(inner['bounds'])}"
            )
        return f" where {', '.join(clauses)}" if clauses else ""


def named_parameters(*all_generics: Json) -> list[Json]:
    """All but those that stand for an `impl Trait`."""
    parameters = (parameter for generics in all_generics for parameter in generics["params"])
    return [parameter for parameter in parameters if not parameter["kind"].get("type", {}).get("is_synthetic")]


def angled(parts: Iterable[str]) -> str:
    text = ", ".join(parts)
    return f"<{text}>" if text else ""
