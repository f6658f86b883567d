import * as z from 'zod/mini';
import { type ComparedFile, comparisonRecord } from '../../app/compare';
import { type ClipErrors, comparePair, overallOf, pairFiles } from '../../app/compareFolders';
import { requireEvenClip } from '../../app/open';
import { exportedTables } from '../../app/scan';
import { compareClips } from '../../core/analysis/compare/compareClips';
import { placeClip } from '../../core/analysis/placement/placeClip';
import { Refusal } from '../../core/model/refusal';
import { parameterDifferences } from '../../core/queries/parameterTree';
import type { FoundFile } from '../../platform/walkFolder';
import { firstOf, pageOf, sanitized } from '../answer';
import { described, type Fields, option, PAGING, READING, SUBJECT_DETAILS } from '../fields';
import { parameterFileOf } from '../parameters';
import { defineTool, type OpenedClip, type ToolCall } from '../toolCall';

const INPUT = z.strictObject({
  path: described(z.string(), 'A, the reference: a file or a folder.'),
  other: described(z.string(), 'B, the file or folder to judge.'),
  list: option(
    z.enum(['joints', 'frameErrors', 'parameters']),
    "Of two files: joints, worst first (the default); each frame's error from firstIndex on; or the C3D parameters that differ.",
  ),
  offsetSeconds: option(z.number(), 'Start B this much later than A.'),
  scale: option(z.number().check(z.positive()), "Multiply B's lengths by this, whatever the units."),
  ...PAGING,
  ...READING,
  // Piped, so that the listed schema does not spell the fields out again.
  otherReading: option(
    z.pipe(z.looseObject({}), z.strictObject(READING)),
    `${Object.keys(READING).join(', ')} for B. Outside it they speak of A alone.`,
  ),
  ...SUBJECT_DETAILS,
});

type Input = z.output<typeof INPUT>;

function placed(opened: OpenedClip): ComparedFile {
  const { file, clip } = requireEvenClip(opened);
  return { file, clip, placement: placeClip(clip) };
}

function worstFirst<Row extends { readonly meanError?: unknown }>(rows: readonly Row[]): Row[] {
  return rows.toSorted((x, y) => (Number(y.meanError) || 0) - (Number(x.meanError) || 0));
}

async function differingParameters(a: OpenedClip, b: OpenedClip, call: ToolCall): Promise<Fields[]> {
  const [fileA, fileB] = [await parameterFileOf(a, call), await parameterFileOf(b, call)];
  return parameterDifferences(fileA, fileB).map((each) => ({
    name: each.name,
    a: each.a && firstOf(each.a),
    b: each.b && firstOf(each.b),
  }));
}

async function compareFiles(
  openedA: OpenedClip,
  openedB: OpenedClip,
  input: Input,
  call: ToolCall,
): Promise<Fields> {
  const [a, b] = [openedA, openedB].map(placed);
  const comparison = compareClips(a, b, input);
  call.notes.push(...comparison.notes);
  const { joints, frameErrors, notes, ...summary } = comparisonRecord({ a, b, comparison });
  const { list = 'joints' } = input;
  const all =
    list === 'parameters'
      ? await differingParameters(openedA, openedB, call)
      : { joints: worstFirst(joints as Fields[]), frameErrors: frameErrors as unknown[] }[list];
  const { entries, page } = pageOf<unknown>(all, input, list === 'joints' ? 10 : 100);
  const assumed = Object.entries({ a, b }).flatMap(([side, { placement }]) =>
    (['frameRate', 'unit', 'up'] as const).flatMap((fact) =>
      placement[fact].source === 'assumed' ? `${side}.${fact}` : [],
    ),
  );
  const unmatched = { a: firstOf(comparison.unmatchedA), b: firstOf(comparison.unmatchedB) };
  return { ...summary, unmatched, units: a.placement.unit.value.name, assumed, [list]: entries, page };
}

function withoutExports(found: readonly FoundFile<string>[]): FoundFile<string>[] {
  const tables = exportedTables(found);
  return found.filter(({ file }) => !tables.has(file));
}

/** A row for each clip of each pair, worst first, and the errors of those that could be measured. */
async function comparePairs(
  pairs: ReturnType<typeof pairFiles>['pairs'],
  input: Input,
  call: ToolCall,
): Promise<{ rows: Fields[]; measured: ClipErrors[] }> {
  const readings = { a: input, b: input.otherReading ?? {} };
  const takesAll = readings.a.item === undefined && readings.b.item === undefined;
  const measured: ClipErrors[] = [];
  const rows: Fields[] = [];
  for (const pair of pairs) {
    const own = call.forOneFile();
    const { clips, failed } = await comparePair(pair, {
      ...input,
      takesAll,
      itemOption: 'item',
      open: async (side, file, item = 0) =>
        placed(await own.open(file, takesAll ? { ...readings[side], item } : readings[side])),
    });
    call.host.signal?.throwIfAborted();
    measured.push(...clips);
    const figures = clips.map(({ name, a, b, comparedSamples, accelerationSamples, notes, ...rest }) => ({
      ...rest,
      notes: [...new Set([...own.notes, ...notes])],
    }));
    for (const row of [...figures, ...failed.map(({ message }) => ({ error: message }))])
      rows.push(sanitized({ file: pair.a, other: pair.b, ...row }, own.mask));
  }
  return { rows: worstFirst(rows), measured };
}

async function compareFolders(
  inA: readonly FoundFile<string>[],
  inB: readonly FoundFile<string>[],
  input: Input,
  call: ToolCall,
): Promise<Fields> {
  if (input.list) throw new Refusal('bad-request', 'list is for two files.');
  const { pairs, unpaired, ambiguous } = pairFiles(withoutExports(inA), withoutExports(inB));
  if (pairs.length === 0) throw new Refusal('bad-request', 'No file of A is named like one of B.');
  const { rows, measured } = await call.keptForPages(input, [...inA, ...inB], () =>
    comparePairs(pairs, input, call),
  );
  const { entries, page } = pageOf(rows, input, 10);
  return {
    units: 'm',
    overall: {
      ...overallOf(measured),
      assumed: [
        ...new Set(measured.flatMap(({ assumed, caveat }) => (caveat ? [...assumed, 'body'] : assumed))),
      ],
      clipCount: measured.length,
      failedCount: rows.length - measured.length,
    },
    unpaired: firstOf([...unpaired.a, ...unpaired.b]),
    ambiguous: firstOf(ambiguous.flat()),
    clips: entries,
    page,
  };
}

export const compare = defineTool({
  name: 'compare',
  description:
    "Measure how far the joints of a motion capture file (B) are from a reference's (A), in any two formats: the mean error (MPJPE) as it is, " +
    'root-aligned and after a Procrustes fit. Lengths are in `units`, and accelerationError in those per s². `assumed` names what is guessed. ' +
    'Two folders pair their files by name, and give overall errors and the worst clips.',
  input: INPUT,
  async run(input, call) {
    const [pathA, pathB] = [await call.locate(input.path), await call.locate(input.other)];
    const { otherReading = {} } = input;
    const [inA, inB] = [await call.filesBelow(pathA, input), await call.filesBelow(pathB, otherReading)];
    if (inA && inB) return compareFolders(inA, inB, input, call);
    if (inA ?? inB) throw new Refusal('bad-request', 'Expected two files or two folders.');
    return compareFiles(await call.open(pathA, input), await call.open(pathB, otherReading), input, call);
  },
});
