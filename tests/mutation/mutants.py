"""Every small change to the logic of a source file."""

import ast
import copy
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

COMPARISONS = {
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.LShift: ast.RShift,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
NOT_LOGIC = ("annotation", "returns", "decorator_list", "bases", "pattern")


@dataclass(frozen=True, eq=False)
class Mutant:
    file: str
    key: str
    """The function, and the line with `«old → new»` in it. It holds no line number."""
    lines: range
    """The lines of the statement, or of its heading."""
    in_function: bool
    text: str
    route: tuple
    new: ast.AST

    def source(self):
        node = tree = ast.parse(self.text)
        *steps, last = self.route
        for step in steps:
            node = node[step] if isinstance(step, int) else getattr(node, step)
        if isinstance(last, int):
            node[last] = self.new
        else:
            setattr(node, last, self.new)
        return ast.unparse(tree)


def changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def replacements(node):
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.parse(str(value - 1), mode="eval").body)
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                for other in COMPARISONS[type(op)]:
                    yield changed(node, ops=[*ops[:i], other(), *ops[i + 1 :]])
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield changed(node, op=OPERATORS[type(op)]())
        case ast.BoolOp(op, values):
            yield changed(node, op=OPERATORS[type(op)]())
            for i in range(len(values)):
                yield changed(node, values=values[:i] + values[i + 1 :])
        case ast.UnaryOp(operand=operand) | ast.Call(ast.Name("abs"), [operand]):
            yield operand
        case ast.Call(ast.Name("sorted" | "reversed"), [items]):
            yield ast.Call(ast.Name("list"), [items], [])
        case ast.Call(ast.Name(name)) if name in OPPOSITES:
            yield changed(node, func=ast.Name(OPPOSITES[name]))
        case ast.Return(value) if ast.unparse(value) != "None":
            yield ast.Return(ast.Constant(None))
        case ast.Expr(ast.Call()) | ast.Break() | ast.Raise() | ast.Delete():
            yield ast.Pass()


def skipped(node):
    match node:
        case ast.If(ast.Name("TYPE_CHECKING")) | ast.keyword("strict"):
            return True
    return False


def walk(node, route=(), scope=(), statement=None):
    """Each node with the route to it, the definitions around it, and its statement."""
    statement = node if isinstance(node, ast.stmt) else statement
    yield node, route, scope, statement
    if isinstance(node, ast.Raise):
        return
    for field, value in ast.iter_fields(node):
        defines = field == "body" and isinstance(node, ast.FunctionDef | ast.ClassDef)
        for i, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(child, ast.AST) and field not in NOT_LOGIC and not skipped(child):
                onward = (*route, field) if i is None else (*route, field, i)
                yield from walk(child, onward, (*scope, node) if defines else scope, statement)


def marked(lines, node, new):
    first, last = lines[node.lineno - 1], lines[node.end_lineno - 1]
    before, after = first[: node.col_offset].decode(), last[node.end_col_offset :].decode()
    return f"{before}«{ast.unparse(node)} → {ast.unparse(new)}»{after.split('  #')[0]}".strip()


def mutants_of(file):
    text = Path(file).read_text("utf-8")
    lines, seen = text.encode().splitlines(), Counter()
    for node, route, scope, statement in walk(ast.parse(text)):
        news = list(replacements(node))
        if route[-1:] in [("test",), ("guard",)] or route[-2:-1] == ("ifs",):
            news += [ast.Constant(True), ast.Constant(False)]
        for new in news:
            key = f"{'.'.join(s.name for s in scope) or 'module'}: {marked(lines, node, new)}"
            seen[key] += 1
            key += f" ({seen[key]})" if seen[key] > 1 else ""
            body = getattr(statement, "body", None)
            end = max(body[0].lineno - 1, statement.lineno) if body else statement.end_lineno
            inside = any(isinstance(s, ast.FunctionDef) for s in scope)
            yield Mutant(file, key, range(statement.lineno, end + 1), inside, text, route, new)
