"""Makes the exported graphs multiply 8-bit integers, which a CPU does several times faster.

A matrix gets a scale for each output. Its input gets a scale for each token, never one for the
whole batch, so that a method's result does not depend on the methods beside it.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]

_AFTER_NORM = ("project", "query", "up")
"""The layers whose input comes straight from the `norm` beside them, and so has a known range."""
_NEVER_NEGATIVE = ("down",)
_MATRICES = (*_AFTER_NORM, *_NEVER_NEGATIVE, "out", "previous", "recall", "topic", "words")
_DEVIATIONS = 5.5
"""A normalised value further than this from zero is clipped."""
_CONSTANTS: dict[str, NDArray[Any]] = {
    "signed_step": np.array(1 / 127, np.float32),
    "signed_zero": np.array(128, np.uint8),
    "unsigned_step": np.array(1 / 255, np.float32),
    "unsigned_zero": np.array(0, np.uint8),
    "tiny": np.array(1e-12, np.float32),
    "last_axis": np.array([-1], np.int64),
}
_RUNTIME_DOMAIN = "com.microsoft"


def quantized_weights(weights: Weights) -> dict[str, NDArray[Any]]:
    """Returns the arrays that a quantized graph reads in place of, or beside, the given ones."""
    found: dict[str, NDArray[Any]] = {}
    for name in filter(_is_quantized, weights):
        matrix = weights[name].astype(np.float32).T  # [inputs, outputs]
        if _layer(name) in _AFTER_NORM:
            # The norm is made to give values from -1 to 1, and the matrix takes over its range.
            norm = name.rsplit(".", 2)[0] + ".norm"
            gain, bias = (weights[f"{norm}.{one}"].astype(np.float32) for one in ("weight", "bias"))
            reach = np.maximum(_DEVIATIONS * abs(gain) + abs(bias), 1e-6)
            found |= {f"{norm}.weight": gain / reach, f"{norm}.bias": bias / reach}
            matrix = matrix * reach[:, None]
        # AVX2 adds the products of two neighbours in 16 bits, which must not overflow.
        pairs = abs(matrix[0::2] + matrix[1::2]).max(0)
        scale = np.maximum(np.maximum(abs(matrix).max(0), pairs) / 127, 1e-12)
        found[f"{name}.int8"] = np.ascontiguousarray((matrix / scale).round().astype(np.int8))
        found[f"{name}.scale"] = scale
    return found


def quantize_graph(model: onnx.ModelProto, quantized: Weights) -> None:
    """Replaces each product with a matrix of weights by one with its 8-bit form."""
    graph, nodes = model.graph, list[NodeProto]()
    transposed = {one.output[0]: one.input[0] for one in graph.node if one.op_type == "Transpose"}
    for node in graph.node:
        is_product = node.op_type in ("MatMul", "Gemm")
        weight = transposed.get(node.input[1], node.input[1]) if is_product else ""
        nodes += _integer_product(node, weight) if f"{weight}.int8" in quantized else [node]
    read = {name for node in nodes for name in node.input} | {one.name for one in graph.output}
    nodes = [node for node in nodes if not read.isdisjoint(node.output)]
    read = {name for node in nodes for name in node.input}
    tensors = {one.name: one for one in graph.initializer if one.name in read}
    for name, array in (_CONSTANTS | dict(quantized)).items():
        if name in read and name not in tensors:
            tensors[name] = numpy_helper.from_array(array, name)
    graph.CopyFrom(
        helper.make_graph(nodes, graph.name, graph.input, graph.output, list(tensors.values()))
    )
    if all(one.domain != _RUNTIME_DOMAIN for one in model.opset_import):
        model.opset_import.append(helper.make_opsetid(_RUNTIME_DOMAIN, 1))


def _integer_product(product: NodeProto, weight: str) -> list[NodeProto]:
    x, _, *bias = product.input
    nodes: list[NodeProto] = []

    def add(operator: str, *inputs: str, domain: str | None = None) -> str:
        name = f"{product.output[0]}_{operator}"
        nodes.append(helper.make_node(operator, inputs, [name], domain=domain))
        return name

    kind = "unsigned" if _layer(weight) in _NEVER_NEGATIVE else "signed"
    step, zero, largest = f"{kind}_step", f"{kind}_zero", None
    if _layer(weight) not in _AFTER_NORM:
        sizes = add("Abs", x) if kind == "signed" else x
        largest = add("Max", add("ReduceMax", sizes, "last_axis"), "tiny")
        x = add("Div", x, largest)
    factors = add("QuantizeLinear", x, step, zero), f"{weight}.int8", step, f"{weight}.scale", zero
    result = add("MatMulIntegerToFloat", *factors, domain=_RUNTIME_DOMAIN)
    if largest:
        result = add("Mul", result, largest)
    if bias:
        add("Add", result, *bias)
    nodes[-1].output[0] = product.output[0]
    return nodes


def _is_quantized(name: str) -> bool:
    return name.endswith(".weight") and _layer(name) in _MATRICES


def _layer(name: str) -> str:
    """Returns `up` for `network.encoder_forward.0.up.weight`."""
    return name.split(".")[-2]
