"""The reader as the ONNX graph that jobfit ships."""

import numpy as np
import onnx
import onnxruntime
import torch
from training.data import ROOT, Json
from training.reader_inputs import Array, Question, padded
from training.reader_network import OneRow, Reader

GRAPH = ROOT / "src/services/models/reader.onnx"


def graph_inputs(question: Question) -> dict[str, Array]:
    given = {
        **question.tables,
        "requirement": question.requirement,
        "lines": padded(question.lines).flatten(0, 1).numpy(),
        "line_mask": padded([np.ones(len(line)) for line in question.lines]).numpy(),
        "matches": question.tables["matches"].reshape(len(question.requirement), -1),
        "row": question.tables["row"][None],
    }
    return {name: given[name].astype(np.float32) for name in OneRow.INPUTS}


def export(reader: Reader, example: Question) -> None:
    """Writes the graph, with its large tensors at half precision."""
    torch.onnx.export(
        OneRow(reader).eval(),
        tuple(map(torch.from_numpy, graph_inputs(example).values())),
        GRAPH,
        input_names=OneRow.INPUTS,
        output_names=OneRow.OUTPUTS,
        dynamic_axes={name: {0: f"{name}_rows", 1: f"{name}_columns"} for name in OneRow.INPUTS},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(GRAPH)
    for tensor in model.graph.initializer:
        values, name = onnx.numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.ndim > 1:
            tensor.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, GRAPH)


def readings(questions: list[Question]) -> list[Json]:
    """What the shipped graph answers, in the form of the engine's Reading."""
    session = onnxruntime.InferenceSession(GRAPH)
    outputs = ([output[0].tolist() for output in session.run(None, graph_inputs(it))] for it in questions)
    return [dict(zip(("statuses", "lines", "roles"), own, strict=True)) for own in outputs]
