"""Nothing that loads ONNX Runtime may connect anywhere or leave an identifier behind."""

import os
import subprocess
import sys

import pytest
from helpers import ROOT, java, needs

NO_NETWORK = ["unshare", "--map-root-user", "--net"]
ENTRY_POINTS = {
    "command": "from codeattn_hook.cli import main; main([])",
    "action": "from codeattn_hook.action.__main__ import main; main()",
    "training": "import train, onnxruntime",
}
# ONNX Runtime first tries to connect ten seconds after it is loaded.
LINGER = "import sys, time; assert 'onnxruntime' in sys.modules; time.sleep(13)"


@needs("strace")
@needs("unshare")
def test_a_long_run_tries_no_connection_and_leaves_no_identifier(folder, tmp_path):
    if folder.run(*NO_NETWORK, "true").returncode:
        pytest.skip("this user may not make a network namespace")
    folder.write("A.java", java("close"))
    runs = {}
    for name, script in ENTRY_POINTS.items():
        (home := tmp_path / name).mkdir()
        # The environment is built afresh, since ONNX Runtime keeps quiet when it sees a CI system.
        environment = {
            "HOME": str(home),
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(ROOT),
            "ORT_DISABLE_TELEMETRY": "0",
        }
        trace = ["strace", "-f", "-e", "trace=connect,sendto,sendmsg", "-o", f"{home}.trace"]
        command = [*NO_NETWORK, *trace, sys.executable, "-c", f"{script}; {LINGER}"]
        runs[home] = subprocess.Popen(command, env=environment)

    for home, run in runs.items():
        assert run.wait() == 0
        assert "AF_INET" not in home.with_suffix(".trace").read_text()
        assert list(home.iterdir()) == []
