"""`jit`: JAX traces a function and lowers it to StableHLO, and Marlstone compiles that."""

import functools
import inspect
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from types import MethodType
from typing import Any, overload

import numpy as np

from ._arrays import Array, array_of, buffer_of, dtype_of
from ._executable import Function, Target, compile
from ._sources import Directory, save


@dataclass(frozen=True)
class Specialization:
    """The function for one set of shapes, types and static values."""

    main: Function
    traced: Any
    result_tree: Any
    result_types: list[Any]


class JittedFunction:
    """What `jit` gives. It compiles once for each set of shapes, types and static values."""

    def __init__(self, function: Callable[..., Any], target: Target, threads: int, options: dict[str, Any]) -> None:
        import jax

        functools.update_wrapper(self, function, updated=())
        options["keep_unused"] = True
        self._jitted = jax.jit(function, **options)
        self._target = target
        self._threads = threads
        self._static_positions, self._static_names = static_parameters(function, options)
        self._specializations: dict[Hashable, Specialization] = {}
        self._latest: Specialization | None = None

    def __get__(self, instance: object, owner: type | None = None) -> Callable[..., Any]:
        return self if instance is None else MethodType(self, instance)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        import jax

        dynamic, static = self._partition(arguments, named)
        leaves, tree = jax.tree.flatten(dynamic)
        # Inside `grad`, `vmap` or another `jit`, it is a part of what that traces.
        if any(isinstance(leaf, jax.core.Tracer) for leaf in leaves):
            return self._jitted(*arguments, **named)

        settings = (jax.enable_x64.value, jax.default_matmul_precision.value, jax.threefry_partitionable.value)
        key = (tree, static, tuple(map(jax.typeof, leaves)), settings)
        specialization = self._specializations.get(key)
        if specialization is None:
            traced = self._jitted.trace(*arguments, **named)
            # What it closes over is being traced, and has become a further argument.
            if len(traced.jaxpr.in_avals) > len(leaves):
                return self._jitted(*arguments, **named)
            specialization = self._specializations[key] = self._compile(traced)
        self._latest = specialization

        main = specialization.main
        buffers = [buffer_of(numbers_of(leaf, it.element)) for leaf, it in zip(leaves, main.arguments, strict=True)]
        results = jax.device_put([array_of(buffer) for buffer in main._call_on_buffers(buffers)])
        for index, dtype in enumerate(specialization.result_types):
            if is_key(dtype):
                results[index] = jax.random.wrap_key_data(results[index], dtype=dtype)
        return jax.tree.unflatten(specialization.result_tree, results)

    def save(self, directory: Directory, *arguments: Any, **named: Any) -> None:
        """Writes the function for these arguments, or else for those of its latest call.

        Any leaf may be a `jax.ShapeDtypeStruct`. The saved `main` takes and returns the leaves, in order.
        """
        if arguments or named or self._latest is None:
            traced = self._jitted.trace(*arguments, **named)
        else:
            traced = self._latest.traced
        save(lower(traced).as_text(debug_info=True), directory)

    def _compile(self, traced: Any) -> Specialization:
        import jax

        lowered = lower(traced)
        executable = compile(lowered.as_text(debug_info=True), target=self._target, threads=self._threads)
        results, tree = jax.tree.flatten(lowered.out_info)
        return Specialization(executable["main"], traced, tree, [result.dtype for result in results])

    def _partition(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, tuple[Any, ...]]:
        """The dynamic arguments as a tree, and the static ones as a key. As in JAX, 1, 1.0 and True are three values."""
        positions = {position + len(arguments) if position < 0 else position for position in self._static_positions}
        given = [*enumerate(arguments), *sorted(named.items())]
        static = tuple((at, type(value), value) for at, value in given if at in positions or at in self._static_names)
        by_position = [value for position, value in enumerate(arguments) if position not in positions]
        by_name = {name: value for name, value in named.items() if name not in self._static_names}
        return (by_position, by_name), static


def lower(traced: Any) -> Any:
    return traced.lower(lowering_platforms=("cpu",))


def is_key(dtype: Any) -> bool:
    import jax

    return bool(jax.numpy.issubdtype(dtype, jax.dtypes.prng_key))


def numbers_of(leaf: Any, element: str) -> Array:
    """JAX narrows 64-bit numbers unless it is told otherwise, and so does this."""
    import jax

    if isinstance(leaf, jax.Array) and is_key(leaf.dtype):
        leaf = jax.random.key_data(leaf)
    return np.asarray(leaf, dtype_of(element))


def static_parameters(function: Callable[..., Any], options: dict[str, Any]) -> tuple[set[int], set[str]]:
    """Their positions and names. If only one of the two is given, the other follows from the signature."""
    numbers: int | Iterable[int] | None = options.get("static_argnums")
    words: str | Iterable[str] | None = options.get("static_argnames")
    positions = {numbers} if isinstance(numbers, int) else set(numbers or ())
    names = {words} if isinstance(words, str) else set(words or ())
    if (numbers is None) == (words is None):
        return positions, names
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return positions, names
    for position, parameter in enumerate(parameters):
        if parameter.kind == parameter.POSITIONAL_OR_KEYWORD and (position in positions or parameter.name in names):
            positions.add(position)
            names.add(parameter.name)
    return positions, names


@overload
def jit(function: Callable[..., Any], /, *, target: Target = "cpu", threads: int = 0, **options: Any) -> JittedFunction: ...
@overload
def jit(*, target: Target = "cpu", threads: int = 0, **options: Any) -> Callable[[Callable[..., Any]], JittedFunction]: ...
def jit(
    function: Callable[..., Any] | None = None, /, *, target: Target = "cpu", threads: int = 0, **options: Any
) -> JittedFunction | Callable[[Callable[..., Any]], JittedFunction]:
    """Stands in for `jax.jit`, and takes its options, such as `static_argnums` and `donate_argnums`."""
    if function is None:
        return lambda decorated: JittedFunction(decorated, target, threads, dict(options))
    return JittedFunction(function, target, threads, options)
