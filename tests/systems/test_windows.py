"""Windows Python under Wine, with pip's numpy (OpenBLAS) and with conda's (MKL)."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT

pytestmark = pytest.mark.wine

ENVIRONMENTS = {"pip": ("3.12", []), "conda": ("3.13", ["numpy", "libblas=*=*mkl"])}
# Wine is slow to start a process. These have lstsq, SVD, a data file, a class, formulas and a course's comparer.
EXERCISES = ["ex2_2", "ex2_taxi", "ex5_bagging", "ex8_lda", "ex12_pca"]


def run(*command, **options):
    done = subprocess.run(
        list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, timeout=3000, **options
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode()


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    """The variables of a new Wine prefix."""
    prefix = tmp_path_factory.mktemp("wine")
    variables = os.environ | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # No dialogs or menu entries, and not the ucrtbase of Wine, in which numpy hangs.
        "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b",
        "GRADER_CACHE": r"C:\plans",
        "LC_ALL": "C.UTF-8",
    }
    for setting_up in (["wineboot", "-i"], ["wine", "winecfg", "-v", "win10"]):
        subprocess.run(setting_up, env=variables, check=True, timeout=600)
    # Wheels that are built with Rust need this library, which Wine 8 lacks.
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        (prefix / "random.def").write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
        run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, prefix / "random.def")
    yield variables
    subprocess.run(["wineserver", "-k"], env=variables)  # the server of this prefix alone
    shutil.rmtree(prefix)


@pytest.fixture(scope="module", params=ENVIRONMENTS)
def python(request, wine, wheel, tmp_path_factory):
    """Runs Windows Python, with the grader's wheel installed, and gives what it prints."""
    version, packages = ENVIRONMENTS[request.param]
    home = tmp_path_factory.mktemp(request.param) / "python"
    create = ["micromamba", "create", "-qy", "-p", home, "--platform", "win-64", "-c", "conda-forge"]
    run(*create, f"python={version}", *packages)
    (home / "DLLs/_wmi.pyd").unlink()  # Wine aborts in it
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", version]
    uv = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, *platform]
    # Later wheels of numpy call a function that Wine 8 lacks.
    run(
        *uv,
        "--only-binary",
        ":all:",
        "--target",
        home / "Lib/site-packages",
        wheel,
        *["numpy<2.3"] * (not packages),
    )
    activated = wine | {"WINEPATH": f"Z:{home};Z:{home}/Library/bin".replace("/", "\\")}
    yield lambda *args, **options: run("wine", home / "python.exe", *args, env=activated, **options)
    shutil.rmtree(home)


def test_the_references_earn_full_marks(python, request):
    numpy = python(
        "-c",
        "import importlib.metadata as m, sys; print(sys.platform, m.distribution('numpy').read_text('INSTALLER'))",
    )
    assert numpy.split() == ["win32", {"pip": "uv", "conda": "conda"}[request.node.callspec.id]]
    assert python(ROOT / "tests/systems/full_marks.py", *EXERCISES).count("ex2_2: 21 of 21") == 2


def test_a_batch_is_refused_with_the_ways_that_work(python, tmp_path):
    with pytest.raises(AssertionError, match=r"(?s)cannot be confined.*WSL.*Dockerfile.*grade ci"):
        python(
            "-m",
            "grader",
            "batch",
            "ex2_2",
            ROOT / "solutions/ex2_2",
            "--out",
            "out",
            "--course",
            ROOT,
            cwd=tmp_path,
        )


def test_a_file_that_another_program_has_open_is_named(python, tmp_path):
    code = "import pathlib, grader.support.files as f; held = open('grades.csv', 'w')"
    with pytest.raises(AssertionError, match=r"Close this file.*grades\.csv"):
        python("-c", f"{code}; f.write_whole(pathlib.Path('grades.csv'), b'')", cwd=tmp_path)
