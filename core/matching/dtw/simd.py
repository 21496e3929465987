"""A value of `LANES` floats for numba kernels, which LLVM maps to the machine's SIMD registers.

Left to itself the compiler vectorises these recurrences only behind run-time checks for overlap,
and drops to a fifth of the speed when one fails. Nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.cgutils import get_or_insert_function
from numba.extending import models, overload, register_model

LANES = 16

# Callers leave out an intrinsic's first parameter, which numba's own annotations miss.
intrinsic: Callable[[Any], Any] = extending.intrinsic

_FLOATS = ir.VectorType(ir.FloatType(), LANES)


class _Vector(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Vector")


_VECTOR = _Vector()


@register_model(_Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), _FLOATS.as_pointer())


@intrinsic
def load(typing: Any, array: Any, start: Any) -> Any:
    """`array[start : start + LANES]`, of a flat float32 array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _VECTOR(array, types.intp), emit


@intrinsic
def store(typing: Any, array: Any, start: Any, vector: Any) -> Any:
    """Write a vector to `array[start : start + LANES]`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.intp, _VECTOR), emit


@intrinsic
def spread(typing: Any, value: Any) -> Any:
    """One number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_FLOATS(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _VECTOR(types.float32), emit


def _define(function: Callable[..., Any], build: Callable[[Any, Any, Any], Any]) -> None:
    """Let `function` take two vectors, lane by lane."""

    @intrinsic
    def apply(typing: Any, a: Any, b: Any) -> Any:
        return _VECTOR(a, b), lambda context, builder, signature, pair: build(builder, *pair)

    overload(function)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _VECTOR else None)


@intrinsic
def gap(typing: Any, a: Any, b: Any) -> Any:
    """|a - b|, lane by lane."""

    def emit(context: Any, builder: Any, signature: Any, pair: Any) -> Any:
        kind = ir.FunctionType(_FLOATS, [_FLOATS])
        absolute = get_or_insert_function(builder.module, kind, f"llvm.fabs.v{LANES}f32")
        return builder.call(absolute, [builder.fsub(*pair)])

    return _VECTOR(_VECTOR, _VECTOR), emit


_define(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=["fast"]))
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=["fast"]))
_define(min, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_define(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
