import { defineConfig } from "vite";
import { embed } from "./embed";

export default defineConfig({
  plugins: [embed()],
  // Nothing is inlined, since the content security policy allows files only.
  build: { outDir: "../build/web/dist", emptyOutDir: true, target: "es2022", assetsInlineLimit: 0, modulePreload: false },
  // Found only after the first page has loaded, it would bring a second copy of Preact.
  optimizeDeps: { include: ["preact/jsx-dev-runtime"] },
  // The server accepts only its own origin, so the Host header has to stay as the browser sent it.
  server: { proxy: { "/api": { target: process.env.PROOFGATE_SERVER ?? "http://127.0.0.1:8787", changeOrigin: false } } },
});
