import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** `FILE?gzip` is a data URL of the compressed file. As text, a file would compress far worse. */
const gzip: Plugin = {
  name: "gzip",
  enforce: "pre",
  load(id) {
    if (!id.endsWith("?gzip")) return null;
    const bytes = gzipSync(readFileSync(id.slice(0, -"?gzip".length)), { level: 9 });
    return `export default "data:application/gzip;base64,${bytes.toString("base64")}"`;
  },
};

export default defineConfig({
  root: "page",
  logLevel: "warn",
  plugins: [gzip, viteSingleFile()],
  build: { outDir: "../generated/page", emptyOutDir: true, modulePreload: false },
});
