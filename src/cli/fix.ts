import { access, constants, stat } from 'node:fs/promises';
import { fixesFor } from '../core/fixes/findFixes';
import { fixAll, type FixAllResult } from '../core/fixes/fixAll';
import { textFormatFor } from '../core/formats/registry';
import { counted } from '../core/formats/text/phrases';
import type { Lines, TextModel } from '../core/formats/text/textModel';
import { readAtOnce } from '../core/language/slicedRead';
import type { LoadedFile } from '../platform/clipLoader';
import { nodeFiles } from '../platform/nodeFiles';
import { reasonOf } from '../platform/reasonOf';
import { SavedText } from '../platform/savedText';
import { writeWhole } from '../platform/writeWhole';
import { createLoader, readOptionsOf } from './inputs';
import type { ReadFlags } from './options';
import { tell } from './terminal';

/** Fixing holds the text in one string. */
const MOST_MEGABYTES = 256;

function describeApplied(file: string, { applied }: FixAllResult): string[] {
  const methods = new Map<string, { line: string; count: number }>();
  for (const { code, fix } of applied) {
    const key = `${code} ${fix.titleForAll}`;
    const method = methods.get(key) ?? { line: `${file}: fixed ${code}: ${fix.title}`, count: 0 };
    method.count++;
    methods.set(key, method);
  }
  return [...methods.values()].map(({ line, count }) =>
    count > 1 ? `${line}, and likewise in ${counted(count - 1, 'more place')}` : line,
  );
}

/** One line for each code that remains, with the fix that the editor would offer first. */
function describeRemaining(file: string, { context }: FixAllResult): string[] {
  return [...new Set(context.model.findings.map(({ code }) => code))].map((code) => {
    const [finding] = context.findingsOf(code);
    const fix = fixesFor(finding, context).at(0);
    const reason = fix?.doubt ? `${fix.doubt}. The editor offers: ${fix.title}` : 'there is no automatic fix';
    return `${file}:${finding.line + 1}: ${code} needs a person: ${reason}`;
  });
}

async function save(file: string, before: Uint8Array, after: Uint8Array): Promise<void> {
  // Replacing a file needs no right to write to it, but a read-only capture is meant to stay as it is.
  const { mode } = await stat(file);
  if ((mode & 0o222) === 0) throw new Error('it is read-only');
  await access(file, constants.W_OK);
  if (Buffer.compare(before, await nodeFiles.readBytes(file)) !== 0) throw new Error('it changed meanwhile');
  await writeWhole(file, [after], { overwrite: true });
}

/** Applies the unambiguous fixes to the files of one `check`, each file once. */
export class FileFixer {
  hasFailed = false;
  /** By identity. */
  readonly rewritten = new Set<string>();
  private readonly visited = new Set<string>();

  constructor(private readonly flags: ReadFlags) {}

  /** Fixes a file's skeleton and then the file, and gives them as they then are. */
  async fix(loaded: LoadedFile<string>): Promise<LoadedFile<string>> {
    const reload = async (): Promise<LoadedFile<string>> =>
      (await createLoader(this.flags)).load(loaded.file);
    const current = loaded.skeleton && (await this.rewrite(loaded.skeleton)) ? await reload() : loaded;
    return (await this.rewrite(current)) ? reload() : current;
  }

  /** Whether the file has been rewritten, now or earlier. */
  private async rewrite(loaded: LoadedFile<string>): Promise<boolean> {
    const identity = await nodeFiles.identify(loaded.file);
    if (!this.visited.has(identity) && loaded.problems.length > 0) {
      this.visited.add(identity);
      try {
        if (await this.patch(loaded)) this.rewritten.add(identity);
      } catch (error) {
        this.hasFailed = true;
        tell([`mocap: cannot fix ${loaded.file}: ${reasonOf(error as Error)}`]);
      }
    }
    return this.rewritten.has(identity);
  }

  private async patch(loaded: LoadedFile<string>): Promise<boolean> {
    const { file, skeleton } = loaded;
    const format = textFormatFor(file);
    if (!format) return false;
    if (skeleton?.problems.some(({ severity }) => severity === 'error')) {
      tell([`${file}: needs a person: the errors in ${skeleton.file} come first`]);
      return false;
    }
    if ((await stat(file)).size > MOST_MEGABYTES * 2 ** 20)
      throw new Error(`it is over ${MOST_MEGABYTES} MB`);
    const text = new SavedText(await nodeFiles.readBytes(file), this.flags.encoding);
    const options = { ...readOptionsOf(loaded, text), precision: 'double' } as const;
    const read = (lines: Lines): TextModel => readAtOnce(format.createReader(options), lines);
    const result = await fixAll(read(text), text, (lines) => Promise.resolve(read(lines)));
    if (!result) return false;
    if (result.edits.length > 0) await save(file, text.bytes, text.patched(result.edits));
    tell([...describeApplied(file, result), ...describeRemaining(file, result)]);
    return result.edits.length > 0;
  }
}
