"""Vectors of 64 whole numbers for compiled code, so that one line works on 64 guesses at once.

Lanes take `+ - * | & << >> == < >`, with other lanes of the same type or with a plain number on
the right. Their numbers are never negative, and comparisons give lanes of booleans. LLVM maps
them to the vector instructions of whatever processor runs them. No search logic is in this file.
"""

# numba and llvmlite have no types to name.
# ruff: noqa: ANN401

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 64

Lanes = Any
# This is a pointer to stack memory, as `scratch` returns it.
Scratch = Any


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"lanes{bits}")

    @property
    def vector(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), LANES)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


def _operation(describe: Callable[..., tuple[Any, Callable[..., Any]]]) -> Callable[..., Any]:
    """Make a numba intrinsic from a function of the arguments' types.

    That function returns the result's type and `emit(context, builder, *values)`, which writes the
    LLVM code.
    """

    def typed(*arguments: Any) -> Any:
        result, emit = describe(*arguments)
        return result(*arguments), lambda context, builder, _, values: emit(
            context, builder, *values
        )

    # numba reads the number of arguments from the signature.
    by_count = {
        1: lambda _, a: typed(a),
        2: lambda _, a, b: typed(a, b),
        3: lambda _, a, b, c: typed(a, b, c),
    }
    operation: Callable[..., Any] = intrinsic(by_count[describe.__code__.co_argcount])
    return operation


def _resize(builder: Any, value: Any, bits: int) -> Any:
    is_vector = isinstance(value.type, ir.VectorType)
    had = (value.type.element if is_vector else value.type).width
    wanted = _LanesType(bits).vector if is_vector else ir.IntType(bits)
    return builder.zext(value, wanted) if had < bits else builder.trunc(value, wanted)


def _as_lanes(builder: Any, value: Any, lanes: _LanesType) -> Any:
    value = _resize(builder, value, lanes.bits)
    if isinstance(value.type, ir.VectorType):
        return value
    first = builder.insert_element(lanes.vector(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, _LanesType(32).vector(None))


def _llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    operand = values[0].type
    is_vector = isinstance(operand, ir.VectorType)
    suffix = f"v{LANES}{operand.element}" if is_vector else str(operand)
    signature = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return builder.call(function, values)


def _address(context: Any, builder: Any, kind: Any, memory: Any, index: Any) -> Any:
    if isinstance(kind, types.Array):
        memory = context.make_array(kind)(context, builder, memory).data
    vector = _LanesType(kind.dtype.bitwidth).vector
    return builder.bitcast(builder.gep(memory, [index]), vector.as_pointer())


@_operation
def load(memory: Any, index: Any) -> Any:
    """`memory[index : index + 64]`, from a flat array or from `scratch`. Bounds are not checked."""
    return _LanesType(memory.dtype.bitwidth), lambda context, builder, data, at: builder.load(
        _address(context, builder, memory, data, at), align=1
    )


@_operation
def store(memory: Any, index: Any, lanes: Any) -> Any:
    """The reverse of `load`. The lanes are converted to the memory's type."""

    def emit(context: Any, builder: Any, data: Any, at: Any, value: Any) -> Any:
        value = _as_lanes(builder, value, _LanesType(memory.dtype.bitwidth))
        builder.store(value, _address(context, builder, memory, data, at), align=1)
        return context.get_dummy_value()

    return types.none, emit


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def _scratch(_: Any, count: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, *_: Any) -> Any:
        memory = cgutils.alloca_once(
            builder, context.get_data_type(number.dtype), count.literal_value
        )
        memory.align = LANES
        return memory

    return types.CPointer(number.dtype)(count, number), emit


# scratch(count, np.uint8): uninitialised memory on the stack, until the calling function returns.
scratch: Callable[[int, type], Scratch] = _scratch


@_operation
def spread(value: Any, number: Any) -> Any:
    """Lanes of a numpy type, from other lanes or with one number in all: `spread(0, np.uint8)`."""
    lanes = _LanesType(number.dtype.bitwidth)
    return lanes, lambda _, builder, given, __: _as_lanes(builder, given, lanes)


@_operation
def zeros_like(memory: Any) -> Any:
    """Lanes of zeros, of the type that `load` gives for this memory."""
    lanes = _LanesType(memory.dtype.bitwidth)
    return lanes, lambda *_: lanes.vector(None)


@_operation
def where(condition: Any, chosen: Any, otherwise: Any) -> Any:
    return chosen, lambda _, builder, test, yes, no: builder.select(
        test, yes, _as_lanes(builder, no, chosen)
    )


@_operation
def true_lanes(condition: Any) -> Any:
    """An integer whose bit i is set if lane i is true."""
    return types.int64, lambda _, builder, value: builder.bitcast(value, ir.IntType(LANES))


@_operation
def count_bits(value: Any) -> Any:
    """The set bits of an integer, or of each lane."""
    return value, lambda _, builder, given: _llvm(builder, "ctpop", given.type, given)


@_operation
def lowest_bit(value: Any) -> Any:
    """The index of an integer's lowest set bit."""
    return value, lambda _, builder, given: _llvm(
        builder, "cttz", given.type, given, cgutils.false_bit
    )


@_operation
def is_raised(flag: Any) -> Any:
    """`flag[0]`, which another thread may set. A plain read would be moved out of its loop."""

    def emit(context: Any, builder: Any, array: Any) -> Any:
        data = context.make_array(flag)(context, builder, array).data
        return cgutils.is_not_null(builder, builder.load_atomic(data, "monotonic", 1))

    return types.boolean, emit


def _across_lanes(name: str) -> Callable[..., Any]:
    def describe(lanes: Any) -> Any:
        return types.int64, lambda _, builder, value: _resize(
            builder, _llvm(builder, f"vector.reduce.{name}", value.type.element, value), 64
        )

    return _operation(describe)


def _lane_by_lane(name: str) -> Callable[..., Any]:
    def describe(left: Any, right: Any) -> Any:
        return left, lambda _, builder, a, b: _llvm(
            builder, name, a.type, a, _as_lanes(builder, b, left)
        )

    return _operation(describe)


highest_lane = _across_lanes("umax")
lowest_lane = _across_lanes("umin")
lane_sum = _across_lanes("add")
maximum = _lane_by_lane("umax")
minimum = _lane_by_lane("umin")
# excess(a, b): how far a is above b, or 0.
excess = _lane_by_lane("usub.sat")


def _define_operator(symbol: Any, instruction: str) -> None:
    compares = not hasattr(ir.IRBuilder, instruction)

    def result_type(left, right):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
        if isinstance(left, _LanesType):
            return _LanesType(1) if compares else left
        return None

    def emit(_: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = values[0], _as_lanes(builder, values[1], signature.args[0])
        if compares:
            return builder.icmp_unsigned(instruction, left, right)
        return getattr(builder, instruction)(left, right)

    type_callable(symbol)(lambda _: result_type)
    lower_builtin(symbol, _LanesType, types.Any)(emit)


for _instruction, _symbols in {
    "add": (operator.add, operator.iadd),
    "sub": (operator.sub, operator.isub),
    "mul": (operator.mul, operator.imul),
    "or_": (operator.or_, operator.ior),
    "and_": (operator.and_, operator.iand),
    "shl": (operator.lshift,),
    "lshr": (operator.rshift,),
    "==": (operator.eq,),
    "<": (operator.lt,),
    ">": (operator.gt,),
}.items():
    for _symbol in _symbols:
        _define_operator(_symbol, _instruction)
