"""`LANES` floats that a kernel treats as one number, which LLVM keeps in vector registers.

A loop over an array's row would be vectorised too, but with every sum passing through memory.
"""

# numba's and llvmlite's own types are unknown.
# pyright: basic

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

from ..compiling import intrinsic

LANES = 16

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _Lanes(types.Type):
    pass


_LANES: Any = _Lanes("lanes")
extending.register_model(_Lanes)(
    lambda models, kind: extending.models.PrimitiveModel(models, kind, _VECTOR)
)


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """That float in every lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _LANES(types.float64), build


@intrinsic
def load(_: Any, table: Any, row: Any) -> Any:
    """A row of a contiguous table of floats that is `LANES` wide."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, table, *args), align=8)

    return _LANES(table, types.intp), build


@intrinsic
def store(_: Any, table: Any, row: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, table, *args[:2]), align=8)

    return types.none(table, types.intp, _LANES), build


def _address(context: Any, builder: Any, kind: Any, table: Any, row: Any) -> Any:
    start = context.make_array(kind)(context, builder, table).data
    return builder.gep(builder.bitcast(start, _VECTOR.as_pointer()), [row])


def _teach(function: Callable[..., Any], build: Callable[[Any, Any, Any], Any]) -> None:
    """Makes `function` of two sets of lanes work lane by lane."""

    def typed(first: Any, second: Any) -> Any:
        return _LANES if first == second == _LANES else None

    extending.type_callable(function)(lambda _: typed)
    extending.lower_builtin(function, _Lanes, _Lanes)(
        lambda context, builder, signature, args: build(builder, *args)
    )


_teach(operator.add, ir.IRBuilder.fadd)
_teach(operator.sub, ir.IRBuilder.fsub)
_teach(operator.mul, ir.IRBuilder.fmul)
_teach(operator.truediv, ir.IRBuilder.fdiv)
_teach(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
