"""Writes test results for Proofgate. Python imports it as it starts, in the test stage alone."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from time import perf_counter
from typing import Any

FOLDER = os.environ["PROOFGATE_REPORTS"]
WORK = os.environ["PROOFGATE_WORK"]
# Set while a runner reports, so that the runs which its tests start do not.
TAKEN = "PROOFGATE_REPORTING"
# What happens to one test adds up to the latest of these.
OUTCOMES = ("skipped", "passed", "failed")


class Result:
    def __init__(self, file: str, name: str) -> None:
        self.file = file[len(WORK) + 1 :] if file.startswith(WORK + "/") else file
        self.name = name
        self.outcome = "skipped"
        self.seconds = 0.0
        self.message = ""

    def add(self, outcome: str, message: str = "") -> None:
        self.outcome = max(self.outcome, outcome, key=OUTCOMES.index)
        self.message = self.message or message


class Report:
    is_open = False

    @classmethod
    def is_taken(cls) -> bool:
        return cls.is_open or TAKEN in os.environ

    def __init__(self) -> None:
        from json import dumps

        # Tests may replace what these names lead to.
        self.dumps, self.write, self.pwrite, self.truncate = dumps, os.write, os.pwrite, os.ftruncate
        stem = f"{FOLDER}/python-{os.urandom(6).hex()}"
        self.ended = os.open(f"{stem}.jsonl", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
        self.running = os.open(f"{stem}-running.jsonl", os.O_WRONLY | os.O_CREAT, 0o644)
        Report.is_open = True
        os.environ[TAKEN] = "1"

    def line(self, result: Result) -> bytes:
        record = {"file": result.file, "name": result.name, "outcome": result.outcome}
        more = {"durationMs": result.seconds * 1000, "message": result.message[:8000]}
        return self.dumps({**record, **more}).encode("ascii").replace(b"\\ud", b"ud") + b"\n"

    def start(self, file: str, name: str) -> Result:
        """The test counts as failed until it ends, so that one which ends the process is seen."""
        unfinished = Result(file, name)
        unfinished.add("failed", "The process ended while this test ran.")
        self.truncate(self.running, self.pwrite(self.running, self.line(unfinished), 0))
        return Result(file, name)

    def end(self, result: Result) -> None:
        self.write(self.ended, self.line(result))
        self.truncate(self.running, 0)

    def close(self) -> None:
        os.close(self.ended)
        os.close(self.running)
        Report.is_open = False
        os.environ.pop(TAKEN, None)


class UnittestListener:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.current: Result | None = None
        self.started = 0.0

    def listen_to(self, result: Any) -> Any:
        def also(method: str, listener: Any) -> None:
            original = getattr(result, method)

            def both(*arguments: Any) -> Any:
                listener(*arguments)
                return original(*arguments)

            setattr(result, method, both)

        also("startTest", self.start)
        also("stopTest", self.stop)
        also("addSuccess", lambda test: self.add(test, "passed"))
        also("addUnexpectedSuccess", lambda test: self.add(test, "failed"))
        also("addSubTest", lambda test, _, error: error and self.add(test, "failed", error))
        for method in ("addSkip", "addExpectedFailure"):
            also(method, lambda test, _: self.add(test, "skipped"))
        for method in ("addFailure", "addError"):
            also(method, lambda test, error: self.add(test, "failed", error))
        return result

    @staticmethod
    def place_of(test: Any) -> tuple[str, str]:
        module = type(test).__module__
        if not test.id().startswith(module + ".") or module.startswith("unittest."):
            return "", test.id()
        file = getattr(sys.modules.get(module), "__file__", None) or ""
        return file and os.path.abspath(file), test.id()[len(module) + 1 :].replace(".", " > ", 1)

    def start(self, test: Any) -> None:
        self.current = self.report.start(*self.place_of(test))
        self.started = perf_counter()

    def add(self, test: Any, outcome: str, error: Any = None) -> None:
        from traceback import format_exception_only

        result = self.current or Result(*self.place_of(test))
        result.add(outcome, "".join(format_exception_only(*error[:2])) if error else "")
        # A class's or a module's set-up is no test that started.
        if not self.current:
            self.report.end(result)

    def stop(self, _test: Any) -> None:
        if self.current:
            self.current.seconds = perf_counter() - self.started
            self.report.end(self.current)
        self.current = None


def hear_unittest(unittest: Any) -> None:
    run = unittest.TextTestRunner.run

    def run_and_report(runner: Any, test: Any) -> Any:
        if Report.is_taken():
            return run(runner, test)
        report = Report()
        make_result = runner._makeResult
        runner._makeResult = lambda: UnittestListener(report).listen_to(make_result())
        try:
            return run(runner, test)
        finally:
            del runner._makeResult
            report.close()

    unittest.TextTestRunner.run = run_and_report


class RunnerFinder:
    """Finds the test runners where they are installed, though `python -m` puts the project's files before them."""

    @staticmethod
    def find_spec(name: str, _path: Any = None, _target: Any = None) -> ModuleSpec | None:
        if name not in ("pytest", "_pytest", "pluggy", "unittest"):
            return None
        if name == "_pytest" and "proofgate_pytest" not in os.environ.get("PYTEST_PLUGINS", ""):
            os.environ["PYTEST_PLUGINS"] = ("proofgate_pytest," + os.environ.get("PYTEST_PLUGINS", "")).rstrip(",")
        installed = [folder for folder in sys.path if not (os.path.abspath(folder) + "/").startswith(WORK + "/")]
        spec = PathFinder.find_spec(name, installed)
        if spec and name == "unittest":
            loader: Any = spec.loader
            execute = loader.exec_module
            loader.exec_module = lambda module: (execute(module), hear_unittest(module))
        return spec


sys.meta_path.insert(0, RunnerFinder)
