/**
 * The entry of the editor suite: `node scripts/test.mjs editor [FILTER]`.
 *
 * Each `*.test.ts` here runs inside the extension host, with Mocha's `suite`, `test`, `setup`,
 * `teardown`, `suiteSetup` and `suiteTeardown` as globals. The workspace folder is a scratch copy of
 * samples/, shared by all files of a run, and tests may write there. The suite sees no pixels, and
 * modal dialogs throw in it: those belong in test/ui/.
 */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import Mocha from 'mocha';

/** Filled in when the suite is bundled. */
declare const TITLE_FILTER: string;

export async function run(): Promise<void> {
  // The extension host forwards a log call's arguments one by one, without filling in `%s`.
  Mocha.reporters.Base.consoleLog = (...args: unknown[]) => console.log(format(...args));

  const mocha = new Mocha({ ui: 'tdd', color: false, timeout: 60_000, slow: 4000, forbidOnly: true });
  mocha.forbidPending();
  if (TITLE_FILTER) mocha.fgrep(TITLE_FILTER);
  for (const name of readdirSync(__dirname, { recursive: true, encoding: 'utf8' }).sort()) {
    if (name.endsWith('.test.js')) mocha.addFile(join(__dirname, name));
  }

  const { passes, failures } = await new Promise<Mocha.Stats>((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats!));
  });
  console.log(`editor: ${passes} passed, ${failures} failed`);
  if (failures > 0) throw new Error(`${failures} editor tests failed.`);
  if (passes === 0) throw new Error('No editor test ran.');
}
