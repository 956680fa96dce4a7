// Joins a script and the packages that it imports into one small file.
import { build } from "esbuild";

const [script, outfile] = process.argv.slice(2);
await build({ entryPoints: [script], outfile, bundle: true, minify: true, format: "esm" });
