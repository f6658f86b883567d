// What must hold for any bytes at all. The fuzzer and the unit tests share it.
import assert from 'node:assert/strict';
import { parseClip } from '../../src/api/read';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { summarize } from '../../src/core/analysis/summary';
import { fixesFor } from '../../src/core/formats/text/fixes/findFixes';
import { FixContext } from '../../src/core/formats/text/fixes/fix';
import { readArrays } from '../../src/core/formats/arrays/readArrays';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { modelLanguage, tableLanguage } from '../../src/core/formats/mot/languages';
import { linesOf, readText } from '../../src/core/formats/text/readText';
import type { Lines } from '../../src/core/formats/text/textModel';
import { TableReader } from '../../src/core/formats/tables/tableReader';
import { TrcReader } from '../../src/core/formats/trc/trcReader';
import { type OutlineItem, outlineOf } from '../../src/core/language/outline';
import type { Clip } from '../../src/core/model/clip';
import { readPositions } from '../../src/core/model/positions';
import type { Problem, TextProblem } from '../../src/core/model/problem';
import { Refusal } from '../../src/core/model/refusal';
import { comparePositions, type TextRange } from '../../src/core/model/textRange';
import { runAtOnce } from '../../src/core/model/slices';
import { Character, clipOf } from '../../src/core/pfnn/character/character';
import { decodeModel } from '../../src/core/pfnn/modelFile';
import { decodeBackup } from '../../src/extension/c3d/backupFormat';
import { digestOf } from '../../src/platform/digest';
import { LANGUAGE } from '../support/markedText';
import { LEG_MOT, LEG_OSIM } from '../support/opensimFiles';
import { textFormatById } from '../support/textFormats';
import { type Case, exportedBytes, isArrays, isScene } from './seeds';

const EXPORTS = ['.json', '.npz', '.bvh', '.csv', '.c3d', '.trc', '.glb', '.fbx', '.mot', '.amc', '.txt'];
const MAX_FIXED_FINDINGS = 4;

function checkRange(lines: Lines, { start, end }: TextRange, owner: string): void {
  const isInside = [start, end].every(
    ({ line, character }) =>
      line >= 0 && line < lines.lineCount && character >= 0 && character <= lines.lineAt(line).length,
  );
  assert(isInside && comparePositions(start, end) <= 0, `${owner} has a range outside the file`);
}

function checkTextProblems(lines: Lines, problems: readonly TextProblem[]): void {
  for (const problem of problems)
    for (const { range } of [problem, ...(problem.related ?? [])]) checkRange(lines, range, problem.code);
}

/** A damaged model poses a sound table, and a sound model a damaged table. */
function readOpenSim(
  parser: 'osim' | 'mot' | 'sto',
  text: string,
): { clip?: Clip; problems: readonly Problem[] } {
  const isModel = parser === 'osim';
  const model = readText(modelLanguage, isModel ? text : LEG_OSIM);
  const table = readText(tableLanguage(isModel ? 'mot' : parser), isModel ? LEG_MOT : text, {
    skeletonClip: model.clip,
  });
  const damaged = isModel ? model : table;
  const lines = linesOf(text);
  checkTextProblems(lines, damaged.problems);
  const checkItem = ({ range, children }: OutlineItem): void => {
    checkRange(lines, range, 'the outline');
    children.forEach(checkItem);
  };
  outlineOf(damaged, lines, damaged.clip.frameRate).forEach(checkItem);
  assert(table.clip.values?.every(Number.isFinite) ?? true, 'a value is not finite');
  return { clip: table.clip.analog.channels.length > 0 ? table.clip : undefined, problems: damaged.problems };
}

function readTable(text: string, lines: Lines): { clip?: Clip; problems: readonly Problem[] } {
  const [whole, chunked] = [text.length, 1 + (text.length % 997)].map((step) => {
    const reader = new TableReader();
    for (let at = 0; at < text.length; at += step) reader.push(text.slice(at, at + step));
    return reader.finish();
  });
  checkTextProblems(lines, whole.problems);
  const contentOf = ({ clip, problems }) => [problems, clip?.readPositions(0, clip.frameCount)];
  assert.deepEqual(contentOf(chunked), contentOf(whole), 'chunks change the result');
  return whole;
}

export function readCase({ parser, bytes, asf }: Case): { clip?: Clip; problems: readonly Problem[] } {
  if (parser === 'c3d' || isArrays(parser)) {
    const reading = parser === 'c3d' ? readC3d(bytes) : readArrays(bytes);
    const { problems } = reading;
    for (const { code, offset } of problems)
      assert(offset >= 0 && offset <= bytes.length, `${code} has an offset outside the file`);
    return { clip: 'trial' in reading ? reading.trial : reading.clip, problems };
  }
  const text = new TextDecoder().decode(bytes);
  const lines = linesOf(text);
  if (parser === 'osim' || parser === 'mot' || parser === 'sto') return readOpenSim(parser, text);
  if (parser === 'trc') {
    const reader = new TrcReader();
    reader.push(text);
    const { trial, problems } = reader.finish();
    checkTextProblems(lines, problems);
    return { clip: trial, problems };
  }
  if (parser === 'csv' || parser === 'tsv') return readTable(text, lines);
  const skeletonClip = asf === undefined ? undefined : readText(textFormatById('asf'), asf).clip;
  const model = readText(textFormatById(parser), text, { skeletonClip });
  const { clip, problems, findings, sourceMap } = model;
  checkTextProblems(lines, problems);
  for (const { range, nameRange, channelRanges, mentions } of sourceMap.joints)
    for (const each of [range, nameRange, ...channelRanges, ...mentions]) checkRange(lines, each, 'a joint');
  assert(clip.values.every(Number.isFinite), 'a value is not finite');
  const reader = textFormatById(parser).createReader({ skeletonClip });
  const step = 1 + (text.length % 997);
  for (let at = 0; at < text.length; at += step) reader.push(text.slice(at, at + step));
  const chunked = reader.finish();
  assert.deepEqual(
    [chunked.problems, chunked.clip.values],
    [problems, clip.values],
    'chunks change the result',
  );
  const context = new FixContext(model, lines, LANGUAGE[model.clip.format].fixing);
  for (const finding of findings.slice(0, MAX_FIXED_FINDINGS)) {
    for (const edit of fixesFor(finding, context).flatMap(({ edits }) => edits))
      checkRange(lines, edit.range, `a fix for ${finding.code}`);
  }
  return { clip: clip.skeleton.joints.length > 0 ? clip : undefined, problems };
}

/** Reads an FBX or a glTF with its skin, which must leave the motion as it is, and keep its indices in range. */
async function readScene({ parser, bytes }: Case): Promise<{ clip?: Clip; problems: readonly Problem[] }> {
  const { clip, problems } = await parseClip(`a.${parser}`, bytes, { withSkin: true });
  for (const problem of problems)
    assert(
      'offset' in problem && problem.offset >= 0 && problem.offset <= bytes.length,
      `${problem.code} has an offset outside the file`,
    );
  if (clip?.kind !== 'skeleton' || !clip.skin) return { clip, problems };
  const { clip: bare } = await parseClip(`a.${parser}`, bytes);
  assert.deepEqual({ ...bare, skin: clip.skin }, clip, 'the skin changes the motion');
  const { meshes, materials } = clip.skin;
  for (const { positions, triangles, joints, influences, material = -1, inverseBinds } of meshes) {
    assert(
      triangles.every((vertex) => vertex < positions.length / 3),
      'a triangle has no vertex',
    );
    assert(
      joints.every((joint) => joint >= -1 && joint < clip.skeleton.joints.length),
      'a bone has no joint',
    );
    assert(influences?.bones.every((bone) => bone < joints.length) ?? true, 'a weight has no bone');
    assert(material < materials.length, 'a mesh has no material');
    for (const values of [positions, inverseBinds, influences?.weights ?? []])
      assert(values.every(Number.isFinite), "a mesh's number is not finite");
  }
  return { clip, problems };
}

function checkBackup(stored: Uint8Array): void {
  let bytes: Uint8Array;
  try {
    ({ bytes } = runAtOnce(decodeBackup(stored)));
  } catch (error) {
    if (error.constructor === Error && error.message.startsWith('It ')) return;
    throw error;
  }
  assert(Buffer.from(stored).includes(digestOf(bytes)), 'a damaged backup was accepted');
}

async function checkModel(bytes: Uint8Array): Promise<void> {
  try {
    const model = decodeModel(bytes);
    const character = new Character(model);
    character.step(1, 0);
    await exportedBytes(clipOf(model.body, Float32Array.from(character.step(1, 0.5))), '.bvh');
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

function checkFinite(value: unknown, path: string): void {
  if (typeof value === 'number') assert(Number.isFinite(value), `${path} is not finite`);
  else if (value && typeof value === 'object')
    for (const [key, part] of Object.entries(value)) checkFinite(part, `${path}.${key}`);
}

/** Reads a file and does what follows reading. Rejects if anything throws or breaks an invariant. */
export async function exercise(input: Case): Promise<void> {
  if (input.parser === 'backup') return checkBackup(input.bytes);
  if (input.parser === 'pfnn') return checkModel(input.bytes);
  const { clip, problems } = isScene(input.parser) ? await readScene(input) : readCase(input);
  if (!clip) return assert(problems.length > 0, 'there is no clip and no problem');
  assert(clip.frameRate.value > 0 && clip.frameRate.value < Infinity, 'the rate is not usable');
  const placement = placeClip(clip);
  checkFinite(placement, 'placement');
  summarize(clip, placement);
  // A skeleton's sums can pass the range of a float; a marker is NaN in a gap.
  const positions = readPositions(clip, 0, clip.frameCount);
  const isUsable = (value: number): boolean =>
    clip.kind === 'skeleton' ? !Number.isNaN(value) : Math.abs(value) !== Infinity;
  assert(positions.every(isUsable), 'a position is not finite');
  if (clip.kind === 'markers') {
    clip.readResiduals?.(0, clip.frameCount);
    clip.readCameraMasks?.(0, clip.frameCount);
    clip.rotations?.read(0, clip.frameCount);
  }
  // The bytes choose the target, so that a saved finding fails the same way again.
  const extension = EXPORTS[parseInt(digestOf(input.bytes).slice(0, 6), 16) % EXPORTS.length];
  try {
    const written = await exportedBytes(clip, extension);
    if (extension === '.json') JSON.parse(written.toString());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
