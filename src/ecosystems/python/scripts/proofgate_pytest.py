"""A pytest plugin that reports each test. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import json
import os
from typing import Any

from proofgate_reports import FOLDER, WORK, Report, Result

# The runs that tests start may have another environment, which lacks this module.
others = [name for name in os.environ.pop("PYTEST_PLUGINS", "").split(",") if name not in ("", __name__)]
if others:
    os.environ["PYTEST_PLUGINS"] = ",".join(others)


class Listener:
    def __init__(self, root: str) -> None:
        self.root = root
        self.report = Report()
        self.running: dict[str, Result] = {}
        # Tests whose attempt does not count, since a plugin will run them again.
        self.repeated: set[str] = set()

    def place_of(self, node_id: str) -> tuple[str, str]:
        file, _, name = node_id.partition("::")
        name, bracket, parameters = name.partition("[")
        return f"{self.root}/{file}", name.replace("::", " > ") + bracket + parameters or file

    @staticmethod
    def message_of(report: Any) -> str:
        crash = getattr(report.longrepr, "reprcrash", None)
        return str(crash.message if crash else report.longreprtext[-2000:]) if report.failed else ""

    @staticmethod
    def frame_of(report: Any) -> str:
        """The line of the test's own file that failed, or else its definition, as the first line of a stack."""
        file, definition, _ = report.location
        crash = getattr(report.longrepr, "reprcrash", None)
        if not crash or definition is None:
            return ""
        return f"\n    at {file}:{crash.lineno if crash.path.endswith(f'/{file}') else definition + 1}"

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            result = Result(*self.place_of(report.nodeid))
            result.add(report.outcome, self.message_of(report))
            self.report.end(result)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.running[nodeid] = self.report.start(*self.place_of(nodeid))

    def pytest_runtest_logreport(self, report: Any) -> None:
        result = self.running.setdefault(report.nodeid, Result(*self.place_of(report.nodeid)))
        result.seconds += report.duration
        if report.when == "setup":
            self.repeated.discard(report.nodeid)
        if report.outcome == "rerun":
            self.repeated.add(report.nodeid)
        elif report.failed or (report.passed and report.when == "call"):
            result.add(report.outcome, self.message_of(report) + self.frame_of(report))

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        result = self.running.pop(nodeid, None)
        if result and nodeid not in self.repeated:
            self.report.end(result)

    def pytest_unconfigure(self) -> None:
        # A worker that crashed never finishes its test.
        for result in self.running.values():
            if result.outcome == "failed":
                self.report.end(result)
        self.report.close()


class Trial:
    """In a run for a proof, no failure keeps other tests from running, and some files alone may be wanted."""

    def __init__(self, config: Any, files: list[str]) -> None:
        config.option.maxfail = 0
        config.option.continue_on_collection_errors = True
        self.root = root_of(config)
        self.paths = {f"{WORK}/{file}" for file in files}

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        if self.paths:
            items[:] = [item for item in items if f"{self.root}/{item.nodeid.partition('::')[0]}" in self.paths]


def root_of(config: Any) -> str:
    return str(getattr(config, "rootpath", None) or config.rootdir)


def pytest_configure(config: Any) -> None:
    writes_own_report = str(getattr(config.option, "xmlpath", "")).startswith(FOLDER)
    if not Report.is_taken() and not writes_own_report:
        config.pluginmanager.register(Listener(root_of(config)))
        if "PROOFGATE_TRIAL" in os.environ:
            config.pluginmanager.register(Trial(config, json.loads(os.environ["PROOFGATE_TRIAL"])))
