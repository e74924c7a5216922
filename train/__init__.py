"""Builds the data set, then trains, evaluates and exports the model."""

# torch's exporter can load ONNX Runtime, whose telemetry this import turns off.
import codeattn_hook  # noqa: F401
