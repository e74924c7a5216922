"""Finds Java methods without Javadoc and writes it for them."""

import os

__version__ = "0.3.0"

# Unless this is set before ONNX Runtime is imported, it stores a device id in the home folder and
# reports to Microsoft. It stands here because every entry point imports this package first, and
# worker processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
