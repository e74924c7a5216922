"""Writes a model folder: 16-bit and 8-bit weights, and ONNX graphs that refer to them by name."""

import logging
import tempfile
import warnings
from copy import copy
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from onnx.external_data_helper import uses_external_data
from onnx.helper import make_tensor_value_info
from safetensors.numpy import load_file, save
from safetensors.torch import save_file
from torch import Tensor
from torch.export import Dim, ShapesCollection

from codeattn_hook.model.folder import QUANTIZED, WEIGHTS, Calibration, ModelFolder
from codeattn_hook.model.graphs import GRAPHS
from codeattn_hook.model.network import CodeAttention
from codeattn_hook.model.vocabulary import Vocabulary
from train.quantize import quantize_graph, quantized_weights


def export(
    network: CodeAttention, vocabulary: Vocabulary, calibration: Calibration, path: Path
) -> ModelFolder:
    path.mkdir(parents=True, exist_ok=True)
    network = network.cpu().eval()
    save_weights(network, path)
    vocabulary.save(path)
    weights = {f"network.{name}": array for name, array in load_file(path / WEIGHTS).items()}
    quantized = quantized_weights(weights)
    (path / QUANTIZED).write_bytes(save(quantized))
    for name, examples in _example_inputs(network).items():
        model = _trace(GRAPHS[name](network).eval(), examples)
        quantize_graph(model, quantized)
        _strip(model, {*weights, *quantized})
        (path / f"{name}.onnx").write_bytes(_fused(model).SerializeToString())
    folder = ModelFolder(path, network.shape, calibration)
    folder.save()
    return folder


def save_weights(network: CodeAttention, path: Path) -> None:
    save_file({name: value.half() for name, value in network.state_dict().items()}, path / WEIGHTS)
    (path / WEIGHTS).chmod(0o644)


def _example_inputs(network: CodeAttention) -> dict[str, list[tuple[Tensor, tuple[int, ...]]]]:
    """Gives each graph's inputs, each with the axes whose size varies."""
    shape, count, beams, length = network.shape, 3, 2, 5
    source = torch.ones(count, 7, 4, dtype=torch.long)
    with torch.no_grad():
        keys, values, pointers, topics = (array.contiguous() for array in network.encode(source))
    memory = [(source, (0, 1)), (keys, (0, 2)), (values, (0, 2)), (pointers, (0, 1))]
    held = beams * (length - 1)
    past = (count, shape.heads, held, shape.width // shape.heads)
    return {
        "encode": [(source, (0, 1))],
        "step": [
            (torch.ones(count, 7, dtype=torch.long), (0, 1)),
            (torch.zeros(count, 1, 7), (0, 2)),
            *memory[1:],
            (topics[:, 0].contiguous(), (0,)),
            (torch.ones(count, dtype=torch.long), (0,)),
            (torch.zeros(count), (0,)),
            (torch.ones(count, beams, length, dtype=torch.long), (0, 1, 2)),
            (torch.zeros(count, beams), (0, 1)),
            (torch.zeros(count, beams, 1 + held), (0, 1, 2)),
            *((torch.zeros(past), (0, 2)) for _ in range(2 * shape.decoder_layers)),
        ],
        "judge": [
            *memory,
            (topics, (0,)),
            (torch.ones(count, 6, 5, dtype=torch.long), (0, 1)),
            (torch.arange(4), (0,)),
        ],
    }


def _trace(
    graph: torch.nn.Module, examples: list[tuple[Tensor, tuple[int, ...]]]
) -> onnx.ModelProto:
    from onnxscript import optimizer

    for name in ("torch.onnx", "onnx_ir", "onnxscript"):
        logging.getLogger(name).setLevel(logging.ERROR)
    inputs, sizes = tuple(example for example, _ in examples), ShapesCollection()
    for example, axes in examples:
        sizes[example] = dict.fromkeys(axes, Dim.DYNAMIC)
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        program = torch.onnx.export(
            graph,
            inputs,
            dynamic_shapes=sizes.dynamic_shapes(graph, inputs),
            dynamo=True,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    # As graph inputs the weights are safe from the optimiser, which would fold and merge them.
    weights = list(program.model.graph.initializers.values())
    program.model.graph.inputs.extend(weights)
    optimizer.optimize(program.model)
    for weight in weights:
        program.model.graph.inputs.remove(weight)
    optimizer.remove_unused_nodes(program.model)
    model: onnx.ModelProto = program.model_proto
    return model


def _strip(model: onnx.ModelProto, weights: set[str]) -> None:
    """Takes out the weights, and the exporter's notes, which hold paths of this machine."""
    graph = model.graph
    for tensor in graph.initializer:
        if tensor.name in weights:
            tensor.ClearField("raw_data")
            tensor.data_location = onnx.TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value=WEIGHTS)
    del graph.value_info[:]
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.initializer]
    for part in parts:
        del part.metadata_props[:]
        part.ClearField("doc_string")


def _fused(model: onnx.ModelProto) -> onnx.ModelProto:
    """Has ONNX Runtime rewrite the graph now, so that loading it need not. Any CPU can run it."""
    graph = model.graph
    weights = [copy(one) for one in graph.initializer if uses_external_data(one)]
    constants = [copy(one) for one in graph.initializer if not uses_external_data(one)]
    given = len(graph.input)
    # As in `_trace`, the weights pose as inputs.
    del graph.initializer[:]
    graph.initializer.extend(constants)
    graph.input.extend(make_tensor_value_info(one.name, one.data_type, one.dims) for one in weights)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.log_severity_level = 3
    with tempfile.TemporaryDirectory() as scratch:
        options.optimized_model_filepath = str(Path(scratch, "fused.onnx"))
        onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
        fused = onnx.load(options.optimized_model_filepath)
    del fused.graph.input[given:]
    del fused.graph.value_info[:]
    fused.graph.initializer.extend(weights)
    # It lists every domain that this release knows, which an older release might refuse.
    del fused.opset_import[:]
    fused.opset_import.extend(model.opset_import)
    return fused
