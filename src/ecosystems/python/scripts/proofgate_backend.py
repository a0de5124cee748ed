"""Calls a build backend in the current folder, with no network.

Usage: proofgate_backend.py ACTION BACKEND [BACKEND_PATH...]
  wheel     builds /layer/wheels/*.whl
  metadata  writes the package's requirements to /layer/answer.json
  editable  installs the package into the environment that VIRTUAL_ENV names
Where the backend needs more than is installed, the first two name that in the answer instead.
"""

from __future__ import annotations

import importlib
import os
import sys
from functools import reduce
from tempfile import mkdtemp
from typing import Any


def answer(**members: object) -> None:
    import json

    with open("/layer/answer.json", "w", encoding="utf-8") as file:
        json.dump(members, file)


def is_installed(requirement: str) -> bool:
    import re
    from importlib import metadata

    try:
        return bool(metadata.version(re.split(r"[^\w.-]", requirement)[0]))
    except metadata.PackageNotFoundError:
        return False


def names_further_needs(backend: Any) -> bool:
    """Each hook is meant for a process of its own."""
    if os.fork() == 0:
        needs = getattr(backend, "get_requires_for_build_wheel", list)()
        if not all(map(is_installed, needs)):
            answer(needs=needs)
        sys.exit()
    if os.wait()[1] != 0:
        sys.exit(1)
    return os.path.exists("/layer/answer.json")


def answer_metadata(backend: Any) -> None:
    from importlib.metadata import PathDistribution
    from pathlib import Path
    from shutil import unpack_archive

    folder = mkdtemp()
    if hasattr(backend, "prepare_metadata_for_build_wheel"):
        backend.prepare_metadata_for_build_wheel(folder)
    else:
        unpack_archive(os.path.join(folder, backend.build_wheel(folder)), folder, "zip")
    package = PathDistribution(next(Path(folder).glob("*.dist-info")))
    answer(name=package.metadata["Name"], requirements=package.requires or [])


def main(action: str, name: str, *backend_path: str) -> None:
    sys.path[:0] = map(os.path.abspath, backend_path)
    module, _, member = name.partition(":")
    backend: Any = reduce(getattr, filter(None, member.split(".")), importlib.import_module(module))
    if action == "editable":
        folder = mkdtemp()
        wheel = os.path.join(folder, getattr(backend, "build_editable", backend.build_wheel)(folder))
        sys.stdout.flush()
        os.execvp("uv", ["uv", "pip", "install", "--quiet", "--no-config", "--no-cache", "--no-deps", wheel])
    if os.environ.get("PROOFGATE_ASK_NEEDS") and names_further_needs(backend):
        return
    if action == "wheel":
        os.mkdir("/layer/wheels")
        answer(wheel=backend.build_wheel("/layer/wheels"))
    else:
        answer_metadata(backend)


if __name__ == "__main__":
    main(*sys.argv[1:])
