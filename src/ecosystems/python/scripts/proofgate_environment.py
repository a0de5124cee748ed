"""Makes a layer's virtual environment. It runs outside that, so no package's code does.

Usage: proofgate_environment.py create shared|alone    with or without the system's packages
       proofgate_environment.py finish PATTERN         compiles all files but those that match
"""

import compileall
import multiprocessing
import os
import re
import shutil
import sys
import venv
from pathlib import Path

CHUNK = 25
FOLDER = Path("/layer/venv")
PACKAGES = FOLDER / f"lib/python3.{sys.version_info.minor}/site-packages"
START_UP = """/proofgate/python-scripts
import os; "PROOFGATE_REPORTS" in os.environ and "PROOFGATE_WORK" in os.environ and __import__("proofgate_reports")
"""


def create(sharing: str) -> None:
    venv.create(FOLDER, system_site_packages=sharing == "shared", symlinks=True)
    with open(FOLDER / "pyvenv.cfg", "a", encoding="utf-8") as settings:
        settings.write("relocatable = true\n")


def compile_files(files: "list[str]") -> None:
    for file in files:
        compileall.compile_file(file, quiet=2)


def finish(not_compiled: str) -> None:
    shutil.rmtree("/layer/cache", ignore_errors=True)
    for file in Path("/work").iterdir():
        file.unlink()
    Path("/layer/installed.txt").write_text("\n".join(folder.name for folder in PACKAGES.glob("*.dist-info")))
    (PACKAGES / "proofgate.pth").write_text(START_UP)
    files = [str(file) for file in PACKAGES.rglob("*.py") if not re.search(not_compiled, str(file))]
    # Workers cost more than a few files do, and so does handing them one file at a time.
    if len(files) < CHUNK * 2:
        compile_files(files)
        return
    with multiprocessing.get_context("fork").Pool(len(os.sched_getaffinity(0))) as pool:
        pool.map(compile_files, [files[at : at + CHUNK] for at in range(0, len(files), CHUNK)], 1)


if __name__ == "__main__":
    {"create": create, "finish": finish}[sys.argv[1]](sys.argv[2])
