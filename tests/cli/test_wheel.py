"""The wheel, built and installed without the network, and run away from the source."""

import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    (built,) = folder.glob("*.whl")
    return built


def test_the_wheel_holds_every_file_of_every_package(wheel):
    held = {
        path.relative_to(package.parent).as_posix()
        for package in ROOT.glob("*/factorum_*")
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert {"factorum_saves/demos/demo.txt", "factorum_cli/program.py"} <= held
    with zipfile.ZipFile(wheel) as archive:
        assert held == {name for name in archive.namelist() if ".dist-info/" not in name}


def test_the_installed_program_makes_the_demo_and_exports_it(wheel, terminal, tmp_path, monkeypatch):
    """The new environment borrows this one's libraries, but not the .pth file that leads to the source."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create("env", symlinks=True)
    python, program = (tmp_path / "env" / "bin" / name for name in ("python", "factorum"))
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", "--quiet", "--no-index", "--no-deps", wheel], check=True)
    (libraries,) = tmp_path.glob("env/lib/*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = subprocess.check_output([python, "-c", "import factorum_saves; print(factorum_saves.__file__)"], text=True)
    assert Path(where.strip()).is_relative_to(libraries)

    screen = terminal(str(program), "demo").wait_for("Ashgrave")
    screen.send("\x03")
    assert screen.exit_status() == 0
    subprocess.run([program, "export", "demo", "-o", "demo.html"], check=True)
    page = Path("demo.html").read_text(encoding="utf-8")
    assert "The Ashgrave Charter" in page and "@page" in page
