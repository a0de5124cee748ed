/** The same files in a folder. */
export const below = (folder, files) => Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

export const failingPython = {
  "pyproject.toml": '[project]\nname = "calc"\nversion = "1.0"\n',
  "calc.py": "def add(a, b):\n    return a - b\n",
  "test_calc.py": "import unittest, calc\nclass T(unittest.TestCase):\n    def test_add(self):\n        self.assertEqual(calc.add(1, 2), 3)\n",
};

/** From "KIND in FOLDER" to the outcome, for a run as --json prints it. */
export const outcomesOf = (run) => Object.fromEntries(run.projects.map(({ kind, path, outcome }) => [`${kind} in ${path}`, outcome]));
