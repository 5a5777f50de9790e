"""From a PyTorch module to MLIR. This is the only module that needs torch and torch-mlir to be imported.

torch-mlir exports only pure functions. So the buffers that the module changes go in as further arguments and come out as
further results, and each such pair then becomes a mutable global.
"""

import contextlib
import inspect
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch.utils import _pytree
from torch_mlir import fx, ir

from ._torch import buffer_of


@dataclass(frozen=True)
class Program:
    text: bytes
    input_tree: Any
    result_tree: Any
    result_is_none: list[bool]


class PureModule(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    """It takes the named buffers after the inputs, and returns them after the results."""

    def __init__(self, inner: torch.nn.Module, names: list[str]) -> None:
        super().__init__()
        self.inner = inner
        self.names = names

    def forward(self, inputs: tuple[Any, ...], state: list[torch.Tensor]) -> tuple[torch.Tensor, ...]:
        buffers = {name: tensor.clone() for name, tensor in zip(self.names, state, strict=True)}
        results = _pytree.tree_leaves(torch.func.functional_call(self.inner, buffers, inputs))
        return *(result for result in results if result is not None), *buffers.values()


def export(module: torch.nn.Module, inputs: tuple[Any, ...], dynamic_shapes: Any) -> Program:
    leaves, input_tree = _pytree.tree_flatten(inputs)
    require_tensors(leaves, "input")
    if isinstance(dynamic_shapes, dict):
        names = list(inspect.signature(module.forward).parameters)[: len(inputs)]
        dynamic_shapes = [dynamic_shapes.get(name) for name in names]

    with torch.no_grad(), all_buffers_persistent(module):
        # torch.export would take one tensor that is given twice to be the same in every call.
        inputs = _pytree.tree_map(torch.clone, inputs)
        results, state = try_out(module, inputs)
        result_leaves, result_tree = _pytree.tree_flatten(results)
        require_tensors([leaf for leaf in result_leaves if leaf is not None], "result")
        shapes = dynamic_shapes and (tuple(dynamic_shapes), [None] * len(state))
        arguments = (inputs, [tensor.clone() for tensor in state.values()])
        pure = PureModule(module, list(state))
        exported = fx.export_and_import(pure, *arguments, dynamic_shapes=shapes, output_type="linalg-on-tensors")

    keep_as_globals(exported, state)
    file = io.BytesIO()
    # Its bytecode is that of a newer MLIR, which has encodings that MLIR 22 lacks.
    exported.operation.print(file=file, binary=True, enable_debug_info=True)
    return Program(file.getvalue(), input_tree, result_tree, [leaf is None for leaf in result_leaves])


def require_tensors(leaves: list[Any], role: str) -> None:
    for leaf in leaves:
        if not isinstance(leaf, torch.Tensor):
            raise TypeError(f"each {role} must be a tensor or a tree of them, but one is a {type(leaf).__name__}")


@contextlib.contextmanager
def all_buffers_persistent(module: torch.nn.Module) -> Iterator[None]:
    """torch-mlir looks for buffers in the state dict alone."""
    hidden = [(layer, layer._non_persistent_buffers_set) for layer in module.modules()]
    try:
        for layer, _ in hidden:
            layer._non_persistent_buffers_set = set()
        yield
    finally:
        for layer, names in hidden:
            layer._non_persistent_buffers_set = names


def try_out(module: torch.nn.Module, inputs: tuple[Any, ...]) -> tuple[Any, dict[str, torch.Tensor]]:
    """Runs the module on copies. It gives the results, and the buffers that were changed or replaced."""
    buffers = dict(module.named_buffers())
    copies = {name: tensor.clone() for name, tensor in buffers.items()}
    given = _pytree.tree_leaves(inputs)
    versions = {id(tensor): tensor._version for tensor in [*given, *copies.values()]}
    afterwards = dict(copies)
    results = torch.func.functional_call(module, afterwards, inputs)

    if any(tensor._version != versions[id(tensor)] for tensor in given):
        raise ValueError("the module changes one of its inputs; return the new value, or keep it in a buffer")
    changed = {}
    for name, copy in copies.items():
        if (afterwards[name].shape, afterwards[name].dtype) != (copy.shape, copy.dtype):
            raise ValueError(f"the module changes the shape or the type of its buffer {name}")
        if afterwards[name] is not copy or copy._version != versions[id(copy)]:
            changed[name] = buffers[name]
    return results, changed


def keep_as_globals(module: ir.Module, state: dict[str, torch.Tensor]) -> None:
    """The last arguments of `main` become loads, and its last results stores."""
    if not state:
        return
    main = ir.SymbolTable(module.operation)["main"]
    body = main.regions[0].blocks[0]
    terminator = body.operations[len(body.operations) - 1]
    arguments, results = list(body.arguments), list(terminator.operands)
    kept_arguments, kept_results = len(arguments) - len(state), len(results) - len(state)

    with module.context, main.location:
        pairs = zip(state.items(), arguments[kept_arguments:], results[kept_results:], strict=True)
        loads = []
        for (name, tensor), argument, result in pairs:
            symbol = f"state.{name}"
            definition = {
                "sym_name": ir.StringAttr.get(symbol),
                "sym_visibility": ir.StringAttr.get("private"),
                "type": ir.TypeAttr.get(argument.type),
                "is_mutable": ir.UnitAttr.get(),
                "value": ir.Attribute.parse(f"dense<{literal(tensor)}> : {argument.type}"),
            }
            ir.Operation.create("ml_program.global", attributes=definition, ip=ir.InsertionPoint(main))
            use = {"global": ir.FlatSymbolRefAttr.get(symbol)}
            start = ir.InsertionPoint.at_block_begin(body)
            loads.append(ir.Operation.create("ml_program.global_load", [argument.type], attributes=use, ip=start))
            ir.Operation.create("ml_program.global_store", [], [result], use, ip=ir.InsertionPoint(terminator))
        ir.Operation.create("func.return", [], results[:kept_results], ip=ir.InsertionPoint(terminator))
        terminator.erase()

        for argument, load in zip(arguments[kept_arguments:], loads, strict=True):
            argument.replace_all_uses_with(load.result)
        inputs = [argument.type for argument in arguments[:kept_arguments]]
        signature = ir.FunctionType.get(inputs, list(main.type.results)[:kept_results])
        for position in reversed(range(kept_arguments, len(arguments))):
            body.erase_argument(position)
        main.attributes["function_type"] = ir.TypeAttr.get(signature)
        for name in ("arg_attrs", "res_attrs"):
            if name in main.attributes:
                del main.attributes[name]


def literal(tensor: torch.Tensor) -> str:
    """What stands inside `dense<>`."""
    if tensor.numel() == 0:
        return ""
    if tensor.dtype == torch.bool:
        return json.dumps(tensor.tolist())
    elements = buffer_of(tensor).data.reshape(tensor.numel(), -1)
    is_splat = (elements == elements[0]).all()
    return f'"0x{(elements[0] if is_splat else elements).tobytes().hex()}"'
