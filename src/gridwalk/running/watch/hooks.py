"""Rewrites a program so that it tells a `Tracer` of each line, subscript and return.

Unlike `sys.settrace`, this shows which entries a line really reached, and it survives a program
that catches every exception. No line moves.
"""

import ast
from copy import deepcopy
from typing import Any

# The tracer's name among the built-ins.
TRACER = "__tracer__"
# What can be evaluated a second time without changing anything.
_PURE = (
    ast.Name | ast.Constant | ast.BinOp | ast.UnaryOp | ast.Tuple | ast.Subscript | ast.Attribute
)


def with_hooks(source: str) -> ast.Module:
    _Hooks().visit(tree := ast.parse(source))
    return ast.fix_missing_locations(tree)


def numbers_its_cells(source: str) -> bool:
    """Whether it has a sum such as `row * width + col`, which makes one number of a cell."""
    return any(
        isinstance(product := side, ast.BinOp)
        and isinstance(product.op, ast.Mult)
        and not {type(product.left), type(product.right)} & {ast.Constant, ast.List, ast.Tuple}
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
        for side in (node.left, node.right)
    )


class _Hooks(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        if isinstance(node, ast.Subscript):
            return self._subscript(node)
        # Taken first, since it lists the names that the program wrote.
        line = _line(node) if isinstance(node, ast.stmt) else ast.Constant(None)
        self.generic_visit(node)
        match node:
            case ast.Compare(ast.Tuple() as key, [ast.In() | ast.NotIn()], [holder]):
                if _is_pure(key):
                    node.comparators = [_touch(holder, [key], False)]
            case ast.Return():
                node.value = _hook("leave", node.value or ast.Constant(None))
            case ast.For():
                node.body.insert(0, ast.Expr(line))
            case ast.While():
                node.test = ast.BoolOp(ast.Or(), [line, node.test])
                return node
            case ast.FunctionDef():
                node.body.append(ast.Expr(_hook("leave", ast.Constant(None))))
                return node
            case ast.Expr(ast.Constant()):  # A docstring must stay first.
                return node
            case ast.Import() | ast.ImportFrom() | ast.ClassDef() | ast.Global() | ast.Nonlocal():
                return node
        is_statement = isinstance(node, ast.stmt)
        return [ast.copy_location(ast.Expr(line), node), node] if is_statement else node

    def _subscript(self, node: ast.Subscript) -> ast.AST:
        """`a[i][j]` becomes `touch(a, (i, j))[i][j]`."""
        chain = [node]
        while isinstance(inner := chain[0].value, ast.Subscript):
            chain.insert(0, inner)
        if not all(_is_pure(each.slice) for each in chain):
            return self.generic_visit(node)
        is_store = isinstance(node.ctx, ast.Store)
        chain[0].value = _touch(chain[0].value, [each.slice for each in chain], is_store)
        return node


def _is_pure(index: ast.expr) -> bool:
    return all(isinstance(each, _PURE) for each in ast.walk(index) if isinstance(each, ast.expr))


def _hook(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name(TRACER, ast.Load()), name, ast.Load()), [*arguments], [])


def _touch(holder: ast.expr, indices: list[ast.expr], is_store: bool) -> ast.expr:
    key = ast.Tuple(deepcopy(indices), ast.Load())
    call = _hook("touch", holder, key, ast.Constant(_spelling(key)), ast.Constant(is_store))
    return ast.copy_location(call, holder)


def _line(statement: ast.stmt) -> ast.expr:
    own = [each for each in ast.iter_child_nodes(statement) if isinstance(each, ast.expr)]
    nodes = [each for part in own for each in ast.walk(part)]
    names = sorted(
        (each.lineno, each.col_offset, each.id) for each in nodes if isinstance(each, ast.Name)
    )
    tuples = [_spelling(each) for each in nodes if isinstance(each, ast.Tuple | ast.List)]
    facts: Any = statement.lineno, tuple(dict.fromkeys(name for *_, name in names)), tuple(tuples)
    return _hook("line", ast.Constant(facts))


def _spelling(node: ast.expr) -> Any:
    """`(d + 1, (x, y))` gives `("d + 1", "x", "y")`."""
    if isinstance(node, ast.Tuple | ast.List):
        return tuple(word for each in node.elts for word in _spelling(each))
    return (ast.unparse(node),)
