"""Formulas y=f(x). Python's parser builds the tree, from checked tokens; nothing is ever executed as code."""

import ast
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Numbers
from shisui.engine.readings.formula_functions import ON_NUMBERS, ON_TEXT

LONGEST = 200
DEEPEST = 12
Step = Callable[[Numbers, list[str] | None], Any]

_FUNCTIONS = ON_NUMBERS | ON_TEXT
_CONSTANTS = {"pi": np.pi, "e": np.e}
_OPERATORS = {ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide, ast.Pow: np.power}
_TYPED = str.maketrans(
    {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "—": "-", "。": ".", "、": ",", "π": "pi", "²": "^2", "³": "^3"}
    | dict(zip("[]【】", "()()", strict=True))
)
_TOKEN = re.compile(
    r"(?P<hex>0x[0-9a-f]{1,12})|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)"
    r"|(?P<name>[a-z][a-z0-9]*)|(?P<sign>\*\*|[-+*/^(),])|\S"
)


@dataclass(frozen=True)
class Formula:
    step: Step
    reads_text: bool

    def __call__(self, raw: Numbers, texts: list[str] | None = None) -> Numbers:
        with np.errstate(all="ignore"):
            values = self.step(raw, texts)
        return np.where(np.isfinite(values), values, np.nan)


def parse(text: str) -> Formula:
    """An empty formula is x itself."""
    if len(text) > LONGEST:
        raise InputError("A formula may have at most {most} characters.", most=LONGEST)
    plain = unicodedata.normalize("NFKC", text.translate(_TYPED)).lower().strip()
    tokens = _tokens(re.sub(r"^(?:y\s*=\s*)?(?:f\s*\(x\)\s*)?=|^y\s*=", "", plain) if plain else "x")
    if "x" not in tokens:
        raise InputError("The formula must use x, the raw value, as in y = x * 0.1.")
    if max(accumulate((token == "(") - (token == ")") for token in tokens)) > DEEPEST:
        raise InputError("A formula may nest at most {most} brackets.", most=DEEPEST)
    if tokens.count("(") != tokens.count(")"):
        raise InputError("The formula's brackets do not pair up.")
    try:
        tree = ast.parse(" ".join(tokens), mode="eval")
    except SyntaxError:
        raise _malformed() from None
    return Formula(_step(tree.body), reads_text=not ON_TEXT.keys().isdisjoint(tokens))


def _tokens(text: str) -> list[str]:
    tokens: list[str] = []
    follows_value = False
    for found in _TOKEN.finditer(text):
        token, kind = found[0], found.lastgroup
        if token == "log":
            raise InputError("Write ln for the natural logarithm, or lg for that to base 10.")
        if kind is None or (kind == "name" and token not in (*_FUNCTIONS, *_CONSTANTS, "x")):
            raise InputError("“{word}” is not known in a formula. The raw value is x.", word=token)
        if follows_value and (kind == "name" or token == "("):
            if tokens[-2:-1] == ["/"]:
                raise InputError("The formula could be read in two ways. Add brackets after the division sign.")
            tokens.append("*")  # 0.1x
        if kind in ("hex", "number"):
            token = repr(min(float.fromhex(token) if kind == "hex" else float(token), 1e308))
        tokens.append("**" if token == "^" else token)
        follows_value = token == ")" or (kind != "sign" and token not in _FUNCTIONS)
    return tokens


def _step(node: ast.expr) -> Step:
    match node:
        case ast.Name("x"):
            return lambda raw, _: raw
        case ast.Name(name) if name in _CONSTANTS:
            return lambda *_: np.float64(_CONSTANTS[name])
        case ast.Constant(float(value)):
            return lambda *_: np.float64(value)
        case ast.UnaryOp(sign, operand):
            return _applied(np.negative if isinstance(sign, ast.USub) else np.positive, [operand])
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            return _applied(_OPERATORS[type(operator)], [left, right])
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _called(name, arguments)
    raise _malformed()


def _called(name: str, arguments: list[ast.expr]) -> Step:
    function = _FUNCTIONS[name]
    misused = InputError("Write {name} in this way: {example}", name=name, example=function.example)
    if len(arguments) not in function.counts:
        raise misused
    if name in ON_NUMBERS:
        return _applied(function.call, arguments)
    subject, *written = map(ast.unparse, arguments)
    if subject != "x" or not all(re.fullmatch(r"[0-9]+\.0", place) for place in written):
        raise misused
    places = [int(float(place)) for place in written]

    def read(raw: Numbers, texts: list[str] | None) -> Numbers:
        if texts is None:
            return np.full(len(raw), np.nan)
        return np.array([function.call(text, *places) for text in texts], np.float64)

    return read


def _applied(function: Callable[..., Any], arguments: list[ast.expr]) -> Step:
    steps = [_step(argument) for argument in arguments]
    return lambda raw, texts: function(*[step(raw, texts) for step in steps])


def _malformed() -> InputError:
    return InputError("The formula cannot be read. Write it like y = (x - 4) * 6.25, with a point for decimals.")
