"""Prints a Rust program that uses each public item of `turnery` with its exact types. Run by scripts/freeze-api.

The program names things only as users do, so it holds however the inner crates are arranged. Whatever kind of item is
not provided for stops this script, so that nothing is left out unseen.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rustdoc import Api, Crate, Json, Speller, Unnameable, angled, is_public, named_parameters, variant_of

HEADER = """\
//! Each public item of a release, with its exact types. An error here is a break of the public API.
//! Made by `scripts/freeze-api`."""
NO_GENERICS: Json = {"params": [], "where_predicates": []}


def check(speller: Speller, generics: list[Json], signature: str, body: str, qualifier: str = "") -> str:
    """A function that is never called, and needs no name of its own."""
    head = f"{qualifier}fn check{speller.parameters(*generics)}{signature}{speller.conditions(*generics)}"
    return f"const _: () = {{ {head} {{ {body} }} }};"


def own_arguments(generics: Json) -> str:
    return angled(parameter["name"] for parameter in generics["params"])


def lifetime(name: str) -> Json:
    return {**NO_GENERICS, "params": [{"name": name, "kind": {"lifetime": {"outlives": []}}}]}


def with_lifetime(text: str, name: str) -> str:
    """The types, with this for each lifetime that was elided."""
    return re.sub(r"&(?!')", f"&{name} ", text.replace("'_", name))


def implements(speller: Speller, generics: Json, subject: str, bound: str) -> str:
    """Proves the bound by returning the type as an `impl` of it, which unlike a `where` takes nothing for granted."""
    signature = f"(it: {subject}) -> impl {bound}"
    named = with_lifetime(signature, "'any")
    return check(speller, [generics] + [lifetime("'any")] * (named != signature), named, "it")


def call(speller: Speller, path: str, function: Json, outer: Json = NO_GENERICS) -> Iterator[str]:
    inputs, generics = function["sig"]["inputs"], function["generics"]
    names = ["this" if name == "self" else f"arg{index}" for index, (name, _) in enumerate(inputs)]
    parameters = ", ".join(f"{name}: {speller.type(kind)}" for name, (_, kind) in zip(names, inputs, strict=True))
    given = angled(parameter["name"] for parameter in named_parameters(generics) if "lifetime" not in parameter["kind"])
    output = speller.output(function["sig"]["output"])
    # A method's elided lifetime is that of `self`, which a plain function has to be told.
    receiver = inputs[0][1].get("borrowed_ref") if inputs and inputs[0][0] == "self" else None
    declared = [outer, generics]
    if receiver and not receiver["lifetime"] and with_lifetime(output, "'this") != output:
        parameters, output = parameters.replace("&", "&'this ", 1), with_lifetime(output, "'this")
        declared.append(lifetime("'this"))
    body = f"{path}{'::' + given if given else ''}({', '.join(names)})"
    yield check(speller, declared, f"({parameters}){output}", body, "const " * function["header"]["is_const"])
    if output.startswith(" -> impl "):
        # These show through an `impl Trait`, though rustdoc does not list them.
        yield check(speller, declared, f"({parameters}) -> impl Send + Sync + Unpin", body)


def fields(speller: Speller, ids: Json, of_variant: bool) -> list[tuple[str, str]]:
    """The name and the type of each public one."""
    items = [speller.crate.item(field) for field in ids if field is not None]
    items = items if of_variant else list(filter(is_public, items))
    return [(item["name"], speller.type(item["inner"]["struct_field"])) for item in items]


def record(speller: Speller, generics: Json, subject: str, path: str, shape: Json, is_open: bool) -> Iterator[str]:
    """Takes a struct or a variant apart, and builds it too unless it may gain fields."""
    kind, inner = variant_of(shape)
    ids = [] if inner is None else inner if kind == "tuple" else inner["fields"]
    members = fields(speller, ids, of_variant=not subject.startswith(path))
    is_open = is_open or len(members) < len(ids) or (isinstance(inner, dict) and inner["has_stripped_fields"])
    names, types = [f"field{index}" for index in range(len(members))], [kind for _, kind in members]
    named = "".join(f"{member}: {name}, " for (member, _), name in zip(members, names, strict=True))
    if members:
        taken = f"if let {path} {{ {named}.. }} = it {{ ({', '.join(names)},) }} else {{ panic!() }}"
        yield check(speller, [generics], f"(it: {subject}) -> ({', '.join(types)},)", taken)
    if not is_open:
        built = path if inner is None else f"{path}({', '.join(names)})" if kind == "tuple" else f"{path} {{ {named}}}"
        parameters = ", ".join(f"{name}: {kind}" for name, kind in zip(names, types, strict=True))
        yield check(speller, [generics], f"({parameters}) -> {subject}", built)


def is_non_exhaustive(item: Json) -> bool:
    return "non_exhaustive" in item["attrs"]


def enumeration(speller: Speller, name: str, item: Json) -> Iterator[str]:
    generics = item["inner"]["enum"]["generics"]
    subject = name + own_arguments(generics)
    variants = [speller.crate.item(variant) for variant in item["inner"]["enum"]["variants"]]
    shapes = [variant["inner"]["variant"]["kind"] for variant in variants]
    paths = [f"{name}::{variant['name']}" for variant in variants]
    for variant, path, shape in zip(variants, paths, shapes, strict=True):
        yield from record(speller, generics, subject, path, shape, is_non_exhaustive(variant))
    arms = [f"{path} {{ .. }} => {{}}" for path in paths] + ["_ => {}"] * is_non_exhaustive(item)
    yield check(speller, [generics], f"(it: {subject})", f"match it {{ {' '.join(arms)} }}")
    if all(shape == "plain" for shape in shapes):
        number = -1
        for variant, path in zip(variants, paths, strict=True):
            written = variant["inner"]["variant"]["discriminant"]
            number = int(written["value"]) if written else number + 1
            yield f"const _: () = assert!({path} as isize == {number});"


def with_trait(bound: str) -> str:
    """An `impl` needs more than a lifetime."""
    return f"Sized + {bound}" if bound.startswith("'") else bound


def promised_bounds(speller: Speller, bounds: Json) -> Iterator[str]:
    """The bounds, with those of a sealing trait in its place."""
    for bound in bounds:
        try:
            yield speller.bound(bound)
        except Unnameable:
            crate, sealing = speller.api.find(speller.crate.definition(bound["trait_bound"]["trait"]["id"]))
            yield from promised_bounds(replace(speller, crate=crate), sealing["inner"]["trait"]["bounds"])


def method(speller: Speller, name: str, function: Json) -> str:
    """A user's own implementation of it."""
    inputs = ((given if given == "self" else "_", speller.type(kind)) for given, kind in function["sig"]["inputs"])
    signature = f"({', '.join(map(': '.join, inputs))}){speller.output(function['sig']['output'])}"
    generics = function["generics"]
    return f"fn {name}{speller.parameters(generics)}{signature}{speller.conditions(generics)} {{ panic!() }}"


def trait(speller: Speller, item: Json, name: str) -> Iterator[str]:
    """What users' generic code, and their own implementations, rely on."""
    inner = item["inner"]["trait"]
    itself = {"trait": {"id": item["id"], "args": None}, "generic_params": [], "modifier": "none"}
    bounded = {**NO_GENERICS, "params": [{"name": "This", "kind": {"type": {"bounds": [{"trait_bound": itself}]}}}]}
    if inner["generics"]["params"]:
        raise NotImplementedError(f"{name} has parameters")
    for bound in promised_bounds(speller, inner["bounds"]):
        yield check(speller, [bounded], f"(it: This) -> impl {with_trait(bound)}", "it")
    methods = []
    for member in map(speller.crate.item, inner["items"]):
        if function := member["inner"].get("function"):
            yield from call(
                replace(speller, self_type="This"), f"<This as {name}>::{member['name']}", function, bounded
            )
            if not function["has_body"]:
                methods.append(method(speller, member["name"], function))
        else:
            for bound in promised_bounds(speller, member["inner"]["assoc_type"]["bounds"]):
                yield check(speller, [bounded], f"(it: This::{member['name']}) -> impl {with_trait(bound)}", "it")
    # One whose methods are all hidden is sealed.
    if methods:
        yield f"const _: () = {{ struct Own; impl {name} for Own {{ {' '.join(methods)} }} }};"
    if methods and inner["is_dyn_compatible"]:
        yield check(speller, [], f"(it: &dyn {name})", "")


def exported(speller: Speller, name: str, item: Json) -> Iterator[str]:
    kind, inner = variant_of(item["inner"])
    match kind:
        case "function":
            yield from call(speller, name, inner)
        case "struct":
            subject = name + own_arguments(inner["generics"])
            yield check(speller, [inner["generics"]], f"(it: {subject})", "")
            yield from record(speller, inner["generics"], subject, name, inner["kind"], is_non_exhaustive(item))
        case "enum":
            yield from enumeration(speller, name, item)
        case "trait":
            yield from trait(speller, item, name)
        case "type_alias":
            subject, meaning = name + own_arguments(inner["generics"]), speller.type(inner["type"])
            yield check(speller, [inner["generics"]], f"(it: {subject}) -> {meaning}", "it")
        case _:
            raise NotImplementedError(f"{name} is a {kind}")
    parameters = inner["generics"]["params"]
    defaults = [parameter["kind"].get("type", {}).get("default") for parameter in parameters]
    if any(defaults):
        needed = {
            **NO_GENERICS,
            "params": [each for each, default in zip(parameters, defaults, strict=True) if not default],
        }
        full = (
            speller.type(default) if default else each["name"]
            for each, default in zip(parameters, defaults, strict=True)
        )
        yield check(speller, [needed], f"(it: {name}{own_arguments(needed)}) -> {name}{angled(full)}", "it")


def inherent(speller: Speller, block: Json) -> Iterator[str]:
    declared = block["generics"]
    if "'_" in speller.self_type:
        speller = replace(speller, self_type=with_lifetime(speller.self_type, "'own"))
        declared = {**declared, "params": lifetime("'own")["params"] + declared["params"]}
    for member in filter(is_public, map(speller.crate.item, block["items"])):
        kind, inner = variant_of(member["inner"])
        path = f"<{speller.self_type}>::{member['name']}"
        if kind == "function":
            yield from call(speller, path, inner, declared)
        else:
            constant_type = with_lifetime(speller.type(inner["type"]), "'static")
            yield check(speller, [declared], f"() -> {constant_type}", path, "const ")


def traits_given_by(api: Api, crate: Crate, sealing: Json) -> Iterator[str]:
    """The exported traits that every implementor of this sealing one has."""
    if crate.definition(sealing["id"])[0] not in api.crates:
        return
    for block in (item["inner"]["impl"] for item in crate.items("impl")):
        if block["trait"] and "generic" in block["for"] and crate.definition(block["trait"]["id"]) in api.names:
            bounds = block["generics"]["params"][0]["kind"]["type"]["bounds"]
            if any(bound.get("trait_bound", {}).get("trait", {}).get("id") == sealing["id"] for bound in bounds):
                yield api.name(crate.definition(block["trait"]["id"]))


def trait_implementation(speller: Speller, block: Json) -> Iterator[str]:
    generics, subject = block["generics"], speller.self_type
    for given in traits_given_by(speller.api, speller.crate, block["trait"]):
        yield implements(speller, generics, subject, given)
    bound = speller.path(block["trait"])
    yield implements(speller, generics, subject, bound)
    for member in map(speller.crate.item, block["items"]):
        if "assoc_type" in member["inner"]:
            found, promised = (
                f"<{subject} as {bound}>::{member['name']}",
                speller.type(member["inner"]["assoc_type"]["type"]),
            )
            yield check(speller, [generics], f"(it: *mut {found}) -> *mut {promised}", "it")


def implementations(api: Api, crate: Crate) -> Iterator[str]:
    for block in (item["inner"]["impl"] for item in crate.items("impl")):
        if block["blanket_impl"] or block["is_negative"]:
            continue
        try:
            speller = Speller(api, crate, Speller(api, crate).type(block["for"]))
        except Unnameable:
            continue
        if not block["trait"]:
            yield from inherent(speller, block)
            continue
        # One with an inner trait or type, or with a third party's, is no promise.
        try:
            yield from trait_implementation(speller, block)
        except Unnameable:
            continue


def main() -> None:
    api = Api(map(Path, sys.argv[1:]))
    lines: set[str] = set()
    for definition in api.names:
        crate, item = api.find(definition)
        lines.update(exported(Speller(api, crate), api.name(definition), item))
    for crate in api.crates.values():
        lines.update(implementations(api, crate))
    print(HEADER, *sorted(line for line in lines if "turnery::" in line), sep="\n")


if __name__ == "__main__":
    main()
