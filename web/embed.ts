import { readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import manifest from "./package.json";

const contentTypes: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".woff2": "font/woff2",
};

const stringView = (bytes: Buffer) => `{"${bytes.toString("hex").replace(/../g, "\\x$&")}", ${bytes.length}}`;

function webFile(folder: string, name: string): string {
  const type = contentTypes[extname(name)];
  if (!type) throw new Error(`Add the content type of ${name} to web/embed.ts.`);
  const bytes = readFileSync(join(folder, name));
  const packed = gzipSync(bytes, { level: 9 });
  const isWorthPacking = packed.length < bytes.length * 0.9;
  return `{"/${name}", "${type}", ${stringView(bytes)}, ${isWorthPacking ? stringView(packed) : "{}"}}`;
}

function licences(): string {
  const bundled = Object.keys(manifest.dependencies).filter((name) => name !== "vite");
  return bundled.map((name) => `==== ${name}\n\n${readFileSync(join("node_modules", name, "LICENSE"), "utf8")}`).join("\n\n");
}

/** Writes all that Vite built as one C++ file, web_files.cc, beside the output folder. */
export function embed(): Plugin {
  return {
    name: "embed",
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "licences.txt", source: licences() });
    },
    writeBundle({ dir = "" }, bundle) {
      const files = Object.keys(bundle).sort().map((name) => webFile(dir, name));
      const source = `#include "http/web_files.hpp"
std::span<const proofgate::http::WebFile> proofgate::http::web_files() {
  static constexpr WebFile files[]{${files.join(",\n")}};
  return files;
}
`;
      writeFileSync(join(dir, "../web_files.cc"), source);
    },
  };
}
