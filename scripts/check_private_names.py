"""List each place where one package uses another's underscored name, and exit with 1 if any does.

    python scripts/check_private_names.py [FOLDER]

A package is a top-level folder or module of piecepack_widgets, or one game under games/.

An import says whose name it takes. An attribute does not, so it is a fault when another package
defines that name and this one does not. Where both do, it is taken for the package's own, except:

- on a name that the file imports from another package, or gives to a parameter of such a type;
- on `super()`, when the package defines it only in the class that makes the call.

That misses `self.match._x` in a package with an `_x` of its own, and an override that never calls
`super()`. Names that also end in an underscore (`__eq__`, `_repr_html_`) are not private.
"""

from __future__ import annotations

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent / "piecepack_widgets"
_SELVES = ("self", "cls")
_SETTERS = ("setattr", "__setattr__")
_ACCESSORS = ("getattr", "hasattr", "delattr", *_SETTERS)


class Place(NamedTuple):
    package: str
    file: Path
    in_class: str  # empty outside a class


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("_")


def package_of(dotted: str) -> str:
    """From a full name, such as piecepack_widgets.games.swagcon.hall.Hall."""
    parts = dotted.split(".")
    return ".".join(parts[: 3 if parts[1:2] == ["games"] else 2])


def walk(node: ast.AST, place: Place, is_local: bool) -> Iterator[tuple[ast.AST, Place, bool]]:
    """Every node, with its place and whether a name bound there is local to a function."""
    yield node, place, is_local
    if isinstance(node, ast.ClassDef):
        place, is_local = place._replace(in_class=node.name), False
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        is_local = True
    for child in ast.iter_child_nodes(node):
        yield from walk(child, place, is_local)


def attribute(node: ast.AST) -> tuple[str, str, bool] | None:
    """The object's source, the attribute's name and whether it is set, however that is spelt."""
    match node:
        case ast.Attribute(owner, name, context):
            return ast.unparse(owner), name, isinstance(context, ast.Store)
        case ast.Subscript(
            ast.Call(ast.Name("vars"), [owner]) | ast.Attribute(owner, "__dict__"),
            ast.Constant(str(name)),
            context,
        ):
            return ast.unparse(owner), name, isinstance(context, ast.Store)
        case ast.Call(
            ast.Attribute(
                ast.Call(ast.Name("vars"), [owner]) | ast.Attribute(owner, "__dict__"),
                "get" | "pop" | "setdefault" as method,
            ),
            [ast.Constant(str(name)), *_],
        ):
            return ast.unparse(owner), name, method == "setdefault"
        case ast.Call(
            ast.Name(function) | ast.Attribute(_, function), [owner, ast.Constant(str(name)), *_]
        ) if function in _ACCESSORS:
            return ast.unparse(owner), name, function in _SETTERS
    return None


def defined_name(node: ast.AST, is_local: bool) -> str | None:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return None if is_local else name
        case ast.Name(name, ast.Store()):
            return None if is_local else name
    match attribute(node):
        case (owner, name, True) if owner in _SELVES:
            return name
    return None


def foreign_imports(node: ast.AST, place: Place, root: Path) -> Iterator[tuple[str, str]]:
    """The full name of each thing that a node takes from another package, and its local name."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        prefix = ""
        if isinstance(node, ast.ImportFrom):
            folder = ".".join(place.file.parent.relative_to(root.parent).parts)
            prefix = resolve_name("." * node.level + (node.module or ""), folder) + "."
        for alias in node.names:
            full = prefix + alias.name
            if full.startswith(f"{root.name}.") and package_of(full) != place.package:
                yield full, alias.asname or alias.name


def faults_in(
    nodes: list[tuple[ast.AST, Place, bool]], definitions: Mapping[str, set[Place]], root: Path
) -> Iterator[tuple[ast.AST, str]]:
    imported, parameters = set[str](), set[str]()
    for node, place, _ in nodes:
        for full, local in foreign_imports(node, place, root):
            imported.add(local)
            if any(map(is_private, full.split("."))):
                yield node, f"imports {full}"
    for node, _, _ in nodes:
        if isinstance(node, ast.arg) and node.annotation:
            types = ast.unparse(node.annotation).split(" | ")
            if imported.intersection(types):
                parameters.add(node.arg)
    for node, place, _ in nodes:
        if not (access := attribute(node)):
            continue
        owner, name, _ = access
        # Only a module has a module's names, so its `_replace` is not taken for a NamedTuple's.
        may_be_module = any(f"{owner}.".startswith(f"{local}.") for local in imported)
        places = {each for each in definitions.get(name, ()) if each.in_class or may_be_module}
        own = {each for each in places if each.package == place.package}
        others = sorted({each.package.partition(".")[2] or root.name for each in places - own})
        if owner.startswith("super("):
            own.discard(place)
        if others and (not own or may_be_module or owner in parameters):
            yield node, f"{owner}.{name} is private to {' or '.join(others)}"


def faults(root: Path) -> list[tuple[Path, int, str]]:
    files, definitions = {}, defaultdict[str, set[Place]](set)
    for file in root.rglob("*.py"):
        parts = file.relative_to(root.parent).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        top = Place(package_of(module), file, "")
        files[file] = list(walk(ast.parse(file.read_bytes(), file), top, is_local=False))
        definitions[module.rpartition(".")[2]].add(top)
        for node, place, is_local in files[file]:
            if name := defined_name(node, is_local):
                definitions[name].add(place)
    private = {name: places for name, places in definitions.items() if is_private(name)}
    return sorted(
        (file, getattr(node, "lineno", 0), text)
        for file, nodes in files.items()
        for node, text in faults_in(nodes, private, root)
    )


def main(arguments: list[str]) -> int:
    root = Path(arguments[0]).resolve() if arguments else ROOT
    if not root.is_dir():
        sys.exit(f"{root} is not a folder.")
    found = faults(root)
    for file, line, text in found:
        print(f"{file.relative_to(root.parent).as_posix()}:{line}: {text}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
