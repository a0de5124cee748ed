"""Makes a layer's virtual environment. It runs outside that, so no package's code does.

Usage: proofgate_environment.py create shared|alone    with or without the system's packages
       proofgate_environment.py finish PATTERN         compiles all files but those that match
"""

import compileall
import re
import shutil
import sys
import venv
from pathlib import Path

FOLDER = Path("/layer/venv")
PACKAGES = FOLDER / f"lib/python3.{sys.version_info.minor}/site-packages"
START_UP = """/proofgate/python-scripts
import os; "PROOFGATE_REPORTS" in os.environ and "PROOFGATE_WORK" in os.environ and __import__("proofgate_reports")
"""


def create(sharing: str) -> None:
    venv.create(FOLDER, system_site_packages=sharing == "shared", symlinks=True)
    with open(FOLDER / "pyvenv.cfg", "a", encoding="utf-8") as settings:
        settings.write("relocatable = true\n")


def finish(not_compiled: str) -> None:
    shutil.rmtree("/layer/cache", ignore_errors=True)
    for file in Path("/work").iterdir():
        file.unlink()
    Path("/layer/installed.txt").write_text("\n".join(folder.name for folder in PACKAGES.glob("*.dist-info")))
    (PACKAGES / "proofgate.pth").write_text(START_UP)
    compileall.compile_dir(PACKAGES, maxlevels=30, quiet=2, workers=0, rx=re.compile(not_compiled))


if __name__ == "__main__":
    {"create": create, "finish": finish}[sys.argv[1]](sys.argv[2])
