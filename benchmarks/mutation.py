"""Mechanical mutants of a Python program, each differing from it in one place."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

_OTHER_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt, ast.Eq),
    ast.LtE: (ast.Lt, ast.Eq),
    ast.Gt: (ast.GtE, ast.Lt, ast.Eq),
    ast.GtE: (ast.Gt, ast.Lt, ast.Eq),
    ast.Eq: (ast.NotEq, ast.LtE, ast.GtE),
    ast.NotEq: (ast.Eq, ast.Lt, ast.Gt),
    ast.NotIn: (ast.In,),
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.FloorDiv: (ast.Sub,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
# Names that people write for one another.
_TWINS = [("n", "m"), ("r", "c"), ("y", "x"), ("a", "b"), ("down", "right"), ("width", "height")]
_TWINS += [("top", "middle")]


class Mutant(NamedTuple):
    # The changed line as it now reads.
    name: str
    source: str


def mutants_of(source: str) -> list[Mutant]:
    tree = ast.parse(source)
    del tree.body[0]  # Its docstring.
    original, found = ast.unparse(tree).splitlines(), {}
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for index, node in enumerate(ast.walk(tree)):
        for replacement in _replacements(node, names):
            copy = deepcopy(tree)
            _Swap(list(ast.walk(copy))[index], replacement).visit(copy)
            text = ast.unparse(copy)
            lines = enumerate(zip(original, text.splitlines(), strict=True), 1)
            for number, (before, after) in lines:
                if before != after:
                    found[text] = Mutant(f"{number}: {after.strip()}", text)
    return list(found.values())


class _Swap(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self._old, self._new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self._new if node is self._old else self.generic_visit(node)


def _replacements(node: ast.AST, names: set[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + change) for change in (1, -1))
        case ast.Name(id=name, ctx=ast.Load()):
            twins = (pair[pair[0] == name] for pair in _TWINS if name in pair)
            yield from (ast.Name(twin) for twin in twins if twin in names)
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(left=left, ops=operators, comparators=others):
            for at, operator in enumerate(operators):
                for other in _OTHER_OPERATORS.get(type(operator), ()):
                    yield ast.Compare(
                        left, [*operators[:at], other(), *operators[at + 1 :]], others
                    )
        case ast.BinOp(left=left, op=operator, right=right):
            for other in _OTHER_OPERATORS.get(type(operator), ()):
                yield ast.BinOp(left, other(), right)
        case ast.BoolOp(op=operator, values=values):
            yield ast.BoolOp(_OTHER_OPERATORS[type(operator)][0](), values)
            for at in range(len(values)):
                kept = values[:at] + values[at + 1 :]
                yield kept[0] if len(kept) == 1 else ast.BoolOp(operator, kept)
        case ast.List(elts=[ast.Tuple(), ast.Tuple(), *_] as moves):
            yield from (ast.List(moves[:at] + moves[at + 1 :]) for at in range(len(moves)))
        case ast.Continue():
            yield from (ast.Break(), ast.Pass())
        case ast.Break() | ast.Expr() | ast.AugAssign() | ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()
