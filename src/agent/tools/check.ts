import * as z from 'zod/mini';
import { countOf, type FileProblem, problemsOf, withSidecar } from '../../app/check';
import { qualityProblemsOf } from '../../app/quality';
import { groupBy } from '../../core/model/groupBy';
import { pageOf, sanitized } from '../answer';
import { fileOrFolderPath, option, PAGING, type Reading, READING, SUBJECT_DETAILS } from '../fields';
import { defineTool, type ToolCall } from '../toolCall';

const SEVERITIES = ['error', 'warning', 'information', 'hint'];

/** Errors come first. Each file is masked by itself, as subjects are numbered within a file. */
async function checkFiles(
  found: readonly { readonly file: string }[],
  input: Reading & { readonly quality?: boolean },
  parent: ToolCall,
): Promise<{ all: FileProblem[]; fileCount: number }> {
  const { files } = parent.host.folder;
  // By each file's identity, as motions share a sidecar.
  const byFile = new Map<string, FileProblem[]>();
  for (const { file } of found) {
    const call = parent.forOneFile();
    const opened = await call.load(file, input, true);
    const content = {
      readBytes: async (each: string) => (each === file && opened.bytes?.()) || files.readBytes(each),
    };
    for (const source of withSidecar(opened)) {
      const quality = input.quality ? await qualityProblemsOf(source, content, opened.encoding) : [];
      const problems = [...problemsOf(source), ...quality].map((each) => sanitized(each, call.mask));
      byFile.set(await files.identify(source.file), problems);
    }
    parent.notes.push(...call.notes);
  }
  const all = [...byFile.values()].flat();
  all.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { all, fileCount: byFile.size };
}

export const check = defineTool({
  name: 'check',
  description:
    'List the problems in a motion capture file, or in all those of a folder, errors first. ' +
    'Each has a code, a message, and a line and column from 1 or a byte offset.',
  input: z.strictObject({
    path: fileOrFolderPath,
    quality: option(z.boolean(), 'Also find pops, frozen stretches, T-poses and feet through the floor.'),
    ...PAGING,
    ...READING,
    ...SUBJECT_DETAILS,
  }),
  async run(input, call) {
    const path = await call.locate(input.path);
    const found = (await call.filesBelow(path, input)) ?? [{ file: path }];
    const { all, fileCount } = await call.keptForPages(input, found, () => checkFiles(found, input, call));
    const { entries, page } = pageOf(all, input, 25);
    return {
      fileCount,
      errors: countOf(all, 'error'),
      warnings: countOf(all, 'warning'),
      countsByCode: Object.fromEntries(
        [...groupBy(all, ({ code }) => code)].map(([code, { length }]) => [code, length]),
      ),
      problems: entries,
      page,
    };
  },
});
