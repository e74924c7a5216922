import sys
import zipfile

from helpers import java


def test_wheel_suggests_without_torch_in_250_mib(folder, release):
    def run(*command):
        done = folder.run(*command)
        assert done.returncode == 0, done.stdout
        return done.stdout

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", "../dist", release.path)
    (wheel,) = (folder.path.parent / "dist").iterdir()
    top = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in top if not name.endswith(".dist-info")} == {"codeattn_hook"}

    run(sys.executable, "-m", "venv", "../venv")
    run("../venv/bin/pip", "install", wheel)
    assert "torch" not in run("../venv/bin/pip", "list")
    assert int(run("du", "-sm", "../venv").split()[0]) <= 250
    folder.write("A.java", java("close"))
    assert "* Closes" in run("../venv/bin/codeattn-suggest", "--exit-zero")
