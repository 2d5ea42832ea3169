"""What a piece of code reads, binds and changes in place, found without running it."""

import ast
import dis
from collections.abc import Callable, Iterator
from types import CodeType

# Any other method is taken to change its object, as `sort`, `append` and `normal` do.
PURE_METHODS = {
    *("all", "any", "argmax", "argmin", "argsort", "astype", "clip", "copy", "cumsum", "dot"),
    *("flatten", "item", "max", "mean", "min", "prod", "repeat", "round", "std", "sum", "tolist"),
    *("trace", "var", "count", "format", "get", "index", "items", "join", "keys", "values"),
}
VIEWS = {"reshape", "ravel", "squeeze", "transpose", "view", "diagonal", "asarray"}
CHANGE_FIRST_ARGUMENT = {"shuffle", "fill_diagonal", "copyto", "put", "putmask", "place", "at"}
# Using one of these in any way moves it on.
STREAMS = {"RandomState", "default_rng", "Generator", "Random", "iter", "zip", "map", "enumerate"}

Function = ast.FunctionDef | ast.Lambda | ast.ClassDef


def reach(names: set[str], neighbours: Callable[[str], set[str]]) -> set[str]:
    """The names, their neighbours, and so on."""
    found, new = set[str](), set(names)
    while new:
        found |= new
        new = set().union(*map(neighbours, new)) - found
    return found


def reads_and_binds(tree: ast.Module, looks_up: dict[str, set[str]]) -> tuple[set[str], set[str]]:
    """The names needed from earlier code, and those assigned. Bytecode has them in order.

    `looks_up` holds the names that each earlier function needs when it is called.
    """
    looks_up = dict(looks_up)
    reads: set[str] = set()
    binds: set[str] = set()
    for instruction in dis.get_instructions(compile(tree, "<block>", "exec")):
        operation, subject, used = instruction.opname, instruction.argval, set()
        if operation in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME"):
            used = {subject}
        elif isinstance(subject, CodeType) and subject.co_name.startswith("<"):
            used = _globals_of(subject)  # a comprehension or a lambda, taken to run at once
        elif isinstance(subject, CodeType):
            looks_up[subject.co_name] = _globals_of(subject)
        reads |= reach(used, lambda name: looks_up.get(name, set())) - binds
        if operation in ("STORE_NAME", "STORE_GLOBAL", "DELETE_NAME"):
            binds.add(subject)
    return reads, binds


def _globals_of(code: CodeType) -> set[str]:
    names = {i.argval for i in dis.get_instructions(code) if i.opname == "LOAD_GLOBAL"}
    return names.union(*(_globals_of(c) for c in code.co_consts if isinstance(c, CodeType)))


def globals_of(function: Function) -> set[str]:
    """The page's names that a function looks up each time it is called."""
    return _globals_of(compile(ast.unparse(function), "<function>", "exec"))


def imports(tree: ast.AST) -> Iterator[tuple[str, str]]:
    """Each imported name, with the dotted path of what it stands for."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((a.asname or a.name.partition(".")[0], a.name) for a in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((a.asname or a.name, f"{node.module}.{a.name}") for a in node.names)


def assignments(tree: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Each name with the expression or definition that its value comes from."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.For):
            yield from ((name, node.iter) for name in shared_with(node.target))
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from ((name, node.value) for name in shared_with(target))


def _called(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return getattr(function, "attr", getattr(function, "id", ""))


def is_stream(value: ast.AST) -> bool:
    if isinstance(value, ast.Tuple):
        return any(map(is_stream, value.elts))
    return isinstance(value, ast.GeneratorExp) or _called(value) in STREAMS


def shared_with(node: ast.AST) -> set[str]:
    """The names whose memory this expression's value may share, as `y[1:]` shares `y`'s."""
    match node:
        case ast.Name(name):
            return {name}
        case ast.Subscript(inner) | ast.Attribute(inner) | ast.Starred(inner):
            return shared_with(inner)
        case ast.Tuple(parts) | ast.List(parts) | ast.Dict(values=parts):
            return set().union(*map(shared_with, parts))
        case ast.Call(function, arguments) if _called(node) in VIEWS | {"items", "values", "zip"}:
            return set().union(*map(shared_with, [function, *arguments]))
    return set()


def changed_in_place(tree: ast.AST, modules: set[str]) -> set[str]:
    changed: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            changed |= shared_with(node)
        elif isinstance(node, ast.AugAssign):
            changed |= shared_with(node.target)
        elif isinstance(node, ast.Global):
            changed |= set(node.names)
        elif isinstance(node, ast.keyword) and node.arg == "out":
            changed |= shared_with(node.value)
        elif isinstance(node, ast.Call):
            if _called(node) in CHANGE_FIRST_ARGUMENT and node.args:
                changed |= shared_with(node.args[0])
            if isinstance(node.func, ast.Attribute) and node.func.attr not in PURE_METHODS | VIEWS:
                owners = shared_with(node.func)
                changed |= owners if _changes_its_module(node.func) else owners - modules
    return changed


def _changes_its_module(function: ast.Attribute) -> bool:
    """As `np.set_printoptions` does, and `np.random.normal` with its one global stream."""
    owner = ast.unparse(function.value).rpartition(".")[2]
    is_setting = function.attr in ("set_printoptions", "seterr")
    return is_setting or (owner == "random" and function.attr not in STREAMS)
