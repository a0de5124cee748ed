// A small project with everyday dependencies for each ecosystem, and the commands that its authors would type.
// `source(n)` is the file that commit n changes. `caches` name variables that point at a tool's own caches.

const python = {
  files: {
    "pyproject.toml": `[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "shop"
version = "1.0.0"
requires-python = ">=3.10"
dependencies = ["flask", "pydantic", "requests", "sqlalchemy"]

[dependency-groups]
dev = ["pytest"]
`,
    "tests/test_shop.py": `import pytest
from shop import app


@pytest.mark.parametrize("count", range(200))
def test_order(count):
    assert app.test_client().post("/order", json={"count": count}).json == {"count": count}
`,
  },
  source: (n) => ({
    "src/shop/__init__.py": `import flask, pydantic, requests, sqlalchemy.orm

REVISION = ${n}
app = flask.Flask(__name__)


class Order(pydantic.BaseModel):
    count: int


@app.post("/order")
def order():
    return Order(**flask.request.json).model_dump()
`,
  }),
  lock: "uv lock --quiet",
  fetch: "uv sync --frozen --quiet",
  test: "uv run --frozen --quiet pytest",
  caches: ["UV_CACHE_DIR"],
};

const go = {
  files: {
    "go.mod": "module example.invalid/shop\n\ngo 1.23\n\nrequire (\n\tgithub.com/spf13/cobra v1.9.1\n\tgithub.com/stretchr/testify v1.10.0\n\tgithub.com/yuin/goldmark v1.8.0\n\tgo.uber.org/zap v1.27.0\n)\n",
    "shop_test.go": `package shop

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRender(t *testing.T) { assert.Equal(t, "<p>a</p>\\n", Render("a")) }
`,
  },
  source: (n) => ({
    "shop.go": `package shop

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/yuin/goldmark"
	"go.uber.org/zap"
)

var Command = cobra.Command{Version: "${n}"}

func Render(text string) string {
	var page strings.Builder
	zap.NewNop().Info("rendered", zap.Error(goldmark.Convert([]byte(text), &page)))
	return page.String()
}
`,
  }),
  lock: "go mod tidy",
  fetch: "go mod download",
  test: "go build ./... && go test -count=1 ./...",
  caches: ["GOCACHE", "GOMODCACHE"],
  compiles: true,
};

const rust = {
  files: {
    // Proofgate builds without debug information, so the yardstick must too.
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n\n[dependencies]\nregex = "1"\nserde = { version = "1", features = ["derive"] }\nserde_json = "1"\n\n[profile.dev]\ndebug = false\n',
    "tests/orders.rs": '#[test]\nfn reads() {\n    assert_eq!(shop::count(r#"{"item": "12 eggs"}"#), Some(12));\n}\n',
  },
  source: (n) => ({
    "src/lib.rs": `pub const REVISION: u32 = ${n};

#[derive(serde::Deserialize)]
struct Order {
    item: String,
}

pub fn count(json: &str) -> Option<u32> {
    let order: Order = serde_json::from_str(json).ok()?;
    regex::Regex::new("[0-9]+").ok()?.find(&order.item)?.as_str().parse().ok()
}
`,
  }),
  lock: "cargo generate-lockfile --quiet",
  fetch: "cargo fetch --locked --quiet",
  test: "cargo test --locked --quiet",
  caches: ["CARGO_HOME"],
  compiles: true,
};

const javascript = (lock, fetch, test, caches, files = {}) => ({
  files: {
    "package.json": { name: "shop", type: "module", scripts: { test: "tsc --noEmit && vitest run" }, dependencies: { zod: "3.25.76" }, devDependencies: { typescript: "5.9.3", vitest: "3.2.4" } },
    "tsconfig.json": { compilerOptions: { strict: true, module: "nodenext", skipLibCheck: true }, files: ["shop.ts"] },
    "shop.test.js": 'import { expect, test } from "vitest";\nimport { Order } from "./shop";\ntest("reads", () => expect(Order.parse({ count: 1 }).count).toBe(1));\n',
    ...files,
  },
  source: (n) => ({ "shop.ts": `import { z } from "zod";\nexport const Order = z.object({ count: z.number().max(${n + 1}) });\n` }),
  lock,
  fetch,
  test,
  caches,
});

export const projects = {
  python,
  go,
  rust,
  yarn: javascript("yarn install --silent", "yarn install --frozen-lockfile --silent", "yarn test", ["YARN_CACHE_FOLDER"]),
  berry: javascript("berry install --no-immutable", "berry install --immutable", "berry test", ["YARN_GLOBAL_FOLDER"], { ".yarnrc.yml": "nodeLinker: node-modules\n" }),
  bun: javascript("bun install", "bun install --frozen-lockfile", "bun run test", ["BUN_INSTALL_CACHE_DIR"]),
};
