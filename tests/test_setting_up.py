"""The README's commands install what is missing, and leave the rest alone."""

import os
import subprocess
import sys
import venv

import pytest

from tests.helpers import ROOT

STAND_INS = {
    "dpkg-query": 'case "$*" in *libegl1*|*chromium*) exit 1;; esac; echo "install ok installed"',
    "apt-get": 'echo "$@" >>asked',
    "sudo": '"$@"',
    "npm": "",
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Debian and Ubuntu get system packages")
@pytest.mark.parametrize(("for_tests", "wanted"), [(False, "libegl1"), (True, "libegl1 chromium")])
def test_only_the_missing_packages_are_installed(tmp_path, for_tests, wanted):
    for name, body in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\ncd '{tmp_path}'\n{body}\n", "utf-8")
        (tmp_path / name).chmod(0o755)
    subprocess.run(
        [sys.executable, "-c", f"import environment; environment.prepare_system({for_tests})"],
        cwd=ROOT / "scripts",
        env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"},
        check=True,
    )
    update, install = (tmp_path / "asked").read_text("utf-8").splitlines()
    assert update.endswith("update") and install.endswith(f"--no-install-recommends {wanted}")


def test_an_environment_keeps_its_python_until_it_no_longer_works(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    import environment

    def makers():
        commands = []
        monkeypatch.setattr(environment, "run", lambda *words: commands.append(words))
        environment.make_venv(folder, ".")
        return [words for words in commands if "venv" in words]

    venv.create(folder := tmp_path / "env", symlinks=sys.platform != "win32")
    assert makers() == [(environment.PYTHON, "-m", "venv", "--clear", folder)]  # it has no pip
    (next(folder.rglob("site-packages")) / "pip.py").touch()
    assert makers() == []
