// The entry of dist/cli.js. It runs dist/commands.js, the bundle of main.ts, with the code cache that the build made:
// compiling the bundle takes a third of a short run.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';

const filename = join(__dirname, 'commands.js');
// A cache suits just the Node that made it. Any other compiles the bundle as usual.
const cache = join(__dirname, `commands-${process.version}-${process.platform}-${process.arch}.cache`);
const run = compileFunction(readFileSync(filename, 'utf8'), ['require', '__filename', '__dirname'], {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
}) as (...values: unknown[]) => void;

// With this file's name, the bundle's threads start here too.
run(require, __filename, __dirname);
