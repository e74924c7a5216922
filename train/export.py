"""Writes a model folder: 16-bit weights, and ONNX graphs that refer to them by name."""

import logging
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.export import Dim

from codeattn_hook.model.folder import WEIGHTS, Calibration, ModelFolder
from codeattn_hook.model.graphs import GRAPHS
from codeattn_hook.model.network import CodeAttention
from codeattn_hook.model.vocabulary import Vocabulary


def export(
    network: CodeAttention, vocabulary: Vocabulary, calibration: Calibration, path: Path
) -> ModelFolder:
    path.mkdir(parents=True, exist_ok=True)
    network = network.cpu().eval()
    save_weights(network, path)
    vocabulary.save(path)
    names = {f"network.{name}" for name in network.state_dict()}
    for name, examples in _example_inputs(network).items():
        model = _trace(GRAPHS[name](network).eval(), examples)
        _strip(model, names)
        (path / f"{name}.onnx").write_bytes(model.SerializeToString())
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
    past = (2 * shape.decoder_layers * shape.heads, length, shape.width // shape.heads)
    return {
        "encode": [(source, (0, 1))],
        "step": [
            *memory,
            (topics[:, 0].contiguous(), (0,)),
            (torch.ones(count, 2, dtype=torch.long), (0,)),
            (torch.zeros(count), (0,)),
            (torch.ones(count, beams, length, dtype=torch.long), (0, 1, 2)),
            (torch.zeros(count, beams), (0, 1)),
            (torch.zeros(count, beams, *past), (0, 1, 3)),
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
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        program = torch.onnx.export(
            graph,
            tuple(example for example, _ in examples),
            dynamic_shapes=[dict.fromkeys(axes, Dim.DYNAMIC) for _, axes in examples],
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
