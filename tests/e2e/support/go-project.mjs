export const goTest = (name, body, imports = []) =>
  `package sample\n\nimport (\n${["testing", ...imports].map((path) => `\t"${path}"\n`).join("")})\n\nfunc ${name}(t *testing.T) {\n\t${body}\n}\n`;

/** A Go module with one small real dependency and two tests, of which `TestWrap` fails unless `passes`. */
export function goProject({ passes = true } = {}) {
  return {
    "go.mod": "module example.invalid/sample\n\ngo 1.21\n\nrequire github.com/mitchellh/go-wordwrap v1.0.1\n",
    "go.sum": `github.com/mitchellh/go-wordwrap v1.0.1 h1:TLuKupo69TCn6TQSyGxwI1EblZZEsQ0vMlAFQflz0v0=
github.com/mitchellh/go-wordwrap v1.0.1/go.mod h1:R62XHJLzvMFRBbcrT7m7WgmE1eOyTSsCt+hzestvNj0=
`,
    "wrap.go": `package sample

import "github.com/mitchellh/go-wordwrap"

func Wrap(text string) string { return wordwrap.WrapString(text, ${passes ? 3 : 80}) }
`,
    "wrap_test.go": goTest("TestWrap", 'if got := Wrap("one two"); got != "one\\ntwo" {\n\t\tt.Errorf("got %q", got)\n\t}'),
    "empty_test.go": goTest("TestEmpty", 'if Wrap("") != "" {\n\t\tt.Fail()\n\t}'),
  };
}
