"""A piece of a learner's code as a tree, and copies of it with small changes."""

import ast
import contextlib
import difflib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

Swaps = Mapping[Any, Any]  # from a node to the node, or list of statements, that takes its place


@dataclass(frozen=True)
class Program:
    """Running `tree` with `given` for its globals sets the name `result`.

    `lines` has the text of each line of the tree, and its number in the cell that it came from.
    """

    tree: ast.Module
    result: str
    lines: list[tuple[int, str]] = field(default_factory=list)
    given: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in nodes_of(self.tree) for child in _children(node)}

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(nodes_of(self.tree))

    @cached_property
    def answers(self) -> list[ast.AST]:
        """The expressions that are a whole answer, or one of its several values."""
        found: list[ast.AST] = []
        names, last = {self.result}, self.tree.body[-1]
        for line in reversed(last.body if isinstance(last, ast.FunctionDef) else self.tree.body):
            is_set = isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) in names
            if (is_set or isinstance(line, ast.Return)) and (value := getattr(line, "value", None)):
                parts = [value, *getattr(value, "values", []), *getattr(value, "elts", [])]
                names |= {each.id for each in parts if isinstance(each, ast.Name)}
                found += parts
        return found

    def above(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(each for each in [node, *self.above(node)] if isinstance(each, ast.stmt))

    def edited(self, swaps: Swaps) -> "Program":
        """It shares the nodes that did not change, so use `apart` before editing it again."""
        touched = {each for node in swaps for each in self.above(node)}

        def rebuilt(node: Any, left: Swaps, place: ast.AST) -> Any:
            if isinstance(node, list):
                parts = [rebuilt(item, left, place) for item in node]
                return [item for part in parts for item in _as_list(part)]
            if not _is_part(node):
                return node
            place = node if hasattr(node, "lineno") else place
            if node in left:
                return rebuilt(left[node], {k: v for k, v in left.items() if k is not node}, place)
            if node in self.parents and node not in touched:
                return node
            copy = type(node)(**{k: rebuilt(v, left, place) for k, v in ast.iter_fields(node)})
            return ast.copy_location(copy, place)

        return replace(self, tree=rebuilt(self.tree, swaps, self.tree))

    def apart(self, swaps: Swaps | None = None) -> "Program":
        """A copy that shares no node. Unlike `edited`, it allows for a node in two places."""
        return replace(self, tree=ast.fix_missing_locations(cloned(self.tree, swaps)))

    def quote(self, node: ast.AST) -> str:
        """The line that the node is in, as the learner wrote it."""
        number, text = self.lines[getattr(node, "lineno", self.statement_of(node).lineno) - 1]
        return f"line {number}:  {text.strip()}"

    def as_written(self, part: ast.AST | str) -> ast.AST | str:
        """A learner who typed `10e-9` would not know it as `1e-08`."""
        if isinstance(part, ast.expr) and part in self.parents:
            text = ast.get_source_segment("\n".join(line for _, line in self.lines), part) or ""
            with contextlib.suppress(SyntaxError):
                if ast.unparse(ast.parse(text)) == ast.unparse(part):  # or an edit has changed it
                    return text
        return part

    def changes_from(self, earlier: "Program") -> str:
        """The lines that differ, or the whole if any was moved, added or taken out."""
        old, new = (ast.unparse(each.tree).splitlines() for each in (earlier, self))
        steps = difflib.SequenceMatcher(None, old, new).get_opcodes()
        pairs = [(old[a:b], new[c:d]) for kind, a, b, c, d in steps if kind != "equal"]
        if all(list(map(_indent, before)) == list(map(_indent, after)) for before, after in pairs):
            return "\n".join(line.strip() for _, after in pairs for line in after)
        return "\n".join(new)


def nodes_of(node: ast.AST) -> Iterator[ast.AST]:
    """In the order in which they are written, without the operators, which are shared."""
    yield node
    for child in _children(node):
        yield from nodes_of(child)


def names_in(node: ast.AST, use: type = ast.Load) -> list[str]:
    names = (n.id for n in nodes_of(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use))
    return list(dict.fromkeys(names))


def cloned(node: Any, instead: Swaps | None = None) -> Any:
    """A deep copy, with an expression in place of each node or name that is in `instead`."""
    if isinstance(node, list):
        return [cloned(item, instead) for item in node]
    if not isinstance(node, ast.AST):
        return node
    key = node.id if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) else node
    if instead and key in instead:
        return cloned(instead[key])
    fields = {name: cloned(value, instead) for name, value in ast.iter_fields(node)}
    return ast.copy_location(type(node)(**fields), node)


def altered(node: Any, **changes: Any) -> Any:
    return type(node)(**(dict(ast.iter_fields(node)) | changes))


def written(template: str, **parts: ast.expr) -> ast.expr:
    """An expression with no place of its own, such as `written("1 - x", x=node)`."""

    def filled(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(filled, node))
        if isinstance(node, ast.Name) and node.id in parts:
            return parts[node.id]
        if not isinstance(node, ast.AST):
            return node
        return type(node)(**{key: filled(value) for key, value in ast.iter_fields(node)})

    expression: ast.expr = filled(ast.parse(template, mode="eval").body)
    return expression


def _children(node: ast.AST) -> Iterator[ast.AST]:
    return filter(_is_part, ast.iter_child_nodes(node))


def _is_part(node: Any) -> bool:
    return isinstance(node, ast.AST) and bool(node._fields or isinstance(node, ast.stmt))


def _as_list(part: Any) -> list[Any]:
    return part if isinstance(part, list) else [part]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
