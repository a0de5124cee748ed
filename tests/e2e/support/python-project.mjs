/** A Python package that depends on `six`, with two pytest tests. They pass, or one fails. */
export function pythonProject({ passes = true } = {}) {
  return {
    "pyproject.toml": `[build-system]
requires = ["flit_core>=3.4"]
build-backend = "flit_core.buildapi"

[project]
name = "greeter"
version = "1.0.0"
description = "Greets"
requires-python = ">=3.9"
dependencies = ["six>=1.16"]

[dependency-groups]
test = ["pytest>=8"]
`,
    "src/greeter/__init__.py": `import six


def greet(name):
    return "${passes ? "Hello" : "Bye"}, " + six.ensure_text(name)
`,
    "tests/test_greeter.py": `from greeter import greet


def test_greets():
    assert greet("Ada") == "Hello, Ada"


def test_takes_bytes():
    assert greet(b"Ada").endswith("Ada")
`,
  };
}
