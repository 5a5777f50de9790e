"""Counts melior's public items that marlstone-melior has and tests. `run.sh coverage` supplies the inputs.

An item is a type, trait, enum variant, function, method or macro, counted once however many paths it has. It *exists*
if ours has all those paths, and for a function the same parameter and result types, lifetimes aside. It is *tested* if the
compiled code of tests/compatible, which also passes on melior, refers to it.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any
Items = dict[str, str]
TARGET = 95
# Both crates' raw handles count as one type, and so do an opaque iterator and a named one.
SYNONYMS = [(r"\bHandle<\w+>|\bMlir\w+(<\w+>)?", "Raw"), (r"\bIntoIter<", "Iterator<"), (r"\bBorrowing\b", "Pass")]
COMPARED_TRAITS = {
    *("Clone", "Copy", "Debug", "Default", "Display", "Error", "Eq", "Hash", "PartialEq"),
    *("Add", "Mul", "Deref", "DerefMut", "From", "TryFrom"),
}


def render_path(path: Json) -> str:
    name: str = path["path"].split("::")[-1]
    arguments = (path["args"] or {}).get("angle_bracketed", {"args": [], "constraints": []})
    types = [argument["type"] for argument in arguments["args"] if "type" in argument]
    types += [constraint["binding"]["equality"]["type"] for constraint in arguments["constraints"]]
    if name.endswith("OperationBuilder") and types:
        return f"{name}<{len(types)}>"
    return f"{name}<{', '.join(map(render, types))}>" if types else name


def render(ty: Json) -> str:
    """A type without its lifetimes and module paths."""
    match ty:
        case None:
            return "()"
        case {"resolved_path": path}:
            return render_path(path)
        case {"generic": str(name)} | {"primitive": str(name)}:
            return name
        case {"borrowed_ref": pointer} | {"raw_pointer": pointer}:
            return ("&mut " if pointer["is_mutable"] else "&") + render(pointer["type"])
        case {"slice": element} | {"array": {"type": element}}:
            return f"[{render(element)}]"
        case {"tuple": elements}:
            return f"({', '.join(map(render, elements))})"
        case {"impl_trait": bounds}:
            return " + ".join(render_path(bound["trait_bound"]["trait"]) for bound in bounds if "trait_bound" in bound)
    return "?"


def signature(item: Json, owner: str = "") -> str:
    if "function" not in item["inner"]:
        return ""
    function = item["inner"]["function"]
    inputs = ", ".join(render(ty) for _, ty in function["sig"]["inputs"])
    text = f"{'unsafe ' * function['header']['is_unsafe']}fn({inputs}) -> {render(function['sig']['output'])}"
    text = re.sub(r"\bSelf\b", owner or "Self", text)
    for pattern, name in SYNONYMS:
        text = re.sub(pattern, name, text)
    return re.sub(r"\bPass<\w+>", "Pass", text)


class Crate:
    """The public items of one crate, and the standard traits that its types implement."""

    def __init__(self, path: str) -> None:
        document = json.loads(Path(path).read_text())
        self.index: dict[str, Json] = document["index"]
        self.implementations: set[str] = set()
        # The path under which an item was first met, for each of its other paths.
        self.aliases: dict[str, str] = {}
        self.first_paths: dict[int, str] = {}
        self.items: Items = dict(self.module(self.index[str(document["root"])], ""))

    def get(self, ids: list[int]) -> list[Json]:
        return [self.index[str(number)] for number in ids if str(number) in self.index]

    def find(self, path: str) -> str | None:
        """The signature at a path, which may lead through any name of a type."""
        owner, _, member = path.rpartition("::")
        return self.items.get(path, self.items.get(f"{self.aliases.get(owner)}::{member}"))

    def module(self, module: Json, prefix: str) -> Iterator[tuple[str, str]]:
        for item in self.get(module["inner"]["module"]["items"]):
            if (use := item["inner"].get("use")) is None:
                yield from self.item(item, prefix + item["name"])
            elif not (targets := self.get([use["id"]])):
                yield prefix + use["name"], ""
            elif use["is_glob"]:
                yield from self.module(targets[0], prefix)
            else:
                yield from self.item(targets[0], prefix + use["name"])

    def item(self, item: Json, path: str) -> Iterator[tuple[str, str]]:
        ((kind, inner),) = item["inner"].items()
        if kind == "module":
            yield from self.module(item, path + "::")
            return
        yield path, signature(item)
        if (first := self.first_paths.setdefault(item["id"], path)) != path:
            self.aliases[path] = first
            return
        if kind not in ("struct", "enum", "trait"):
            return
        for member in self.get(inner.get("variants", []) + inner.get("items", [])):
            yield f"{path}::{member['name']}", signature(member)
        for block in (each["inner"]["impl"] for each in self.get(inner.get("impls", []))):
            if block["trait"] is None:
                yield from (
                    (f"{path}::{it['name']}", signature(it, render(block["for"]))) for it in self.get(block["items"])
                )
            elif block["blanket_impl"] is None and block["trait"]["path"].split("::")[-1] in COMPARED_TRAITS:
                self.implementations.add(f"{render_path(block['trait'])} for {render(block['for'])}")


def references(mir: str) -> set[str]:
    """The last one or two segments of every path into our crate, such as `Type` and `Type::index`."""
    text = re.sub(r"^ *//.*", "", mir, flags=re.MULTILINE).replace("r#", "").replace("marlstone_melior::", "melior::")
    found = set(re.findall(r"melior::(?:[a-z_]+::)*([A-Z]\w*)", text))
    found |= {
        f"{trait}::{name}" for trait, name in re.findall(r" as melior::(?:\w+::)*(\w+)(?:<[^<>]*>)?>::(\w+)", text)
    }
    text = re.sub(r"::<[^<>]*>", "", text)
    for path in re.findall(r"melior::((?:\w+::)*\w+)", text):
        found.add("::".join(path.split("::")[-2:]))
    return found


def is_referenced(path: str, found: set[str]) -> bool:
    segments = path.split("::")
    is_type = segments[-1][0].isupper() and not (len(segments) > 1 and segments[-2][0].isupper())
    return (segments[-1] if is_type else "::".join(segments[-2:])) in found


def main() -> None:
    theirs, ours, found = Crate(sys.argv[1]), Crate(sys.argv[2]), references(Path(sys.argv[3]).read_text())
    other_paths: dict[str, list[str]] = {}
    for alias, first in theirs.aliases.items():
        other_paths.setdefault(first, []).append(alias)
    is_verbose = "--all" in sys.argv[4:]

    def faults(paths: list[str], needs_test: bool) -> Items:
        checks = {
            "missing": lambda path: any(ours.find(it) is None for it in [path, *other_paths.get(path, [])]),
            "another signature": lambda path: ours.find(path) != theirs.items[path],
            "untested": lambda path: needs_test and not is_referenced(path, found),
        }
        return {path: fault for path in paths if (fault := next((it for it in checks if checks[it](path)), None))}

    def report(title: str, paths: list[str], failed: Items, lists: bool) -> float:
        for path, fault in failed.items() if lists else ():
            detail = f": {ours.find(path)}, not {theirs.items[path]}" if fault == "another signature" else ""
            print(f"{fault}: {path}{detail}")
        share = 100 * (1 - len(failed) / len(paths))
        print(f"{title}: {len(paths) - len(failed)} of {len(paths)} ({share:.1f}%)")
        return share

    ods = [path for path in theirs.items if path.startswith("dialect::ods::")]
    dialects = {path.split("::")[2] for path in ours.items if path.startswith("dialect::ods::")}
    shared = [path for path in ods if path.split("::")[2] in dialects]
    constructors = [path for path in theirs.items if re.match(r"pass::(?!external::)[a-z_]+::(create|register)_", path)]
    passes = [path for path in constructors if "::create_" in path]
    counted = sorted(theirs.items.keys() - {*ods, *constructors, *theirs.aliases})
    traits = sorted(theirs.implementations - ours.implementations)
    names = {path.split("::")[-1] for path in ours.items}

    report("pass constructors", passes, faults(passes, False), is_verbose)
    report("ods items in the dialects that both have", shared, faults(shared, False), is_verbose)
    for implementation in traits if is_verbose else ():
        if set(re.findall(r"\w+", implementation)) <= names | COMPARED_TRAITS | {"for"}:
            print(f"missing: impl {implementation}")
    share = report("other items that exist and are tested", counted, faults(counted, True), True)
    sys.exit(share < TARGET)


if __name__ == "__main__":
    main()
