import { t } from '@vscode/l10n';
import { buf as crc32 } from 'crc-32';
import { layoutOf } from './body';
import type { Model } from './model';
import { badModel, headerText, readHeader } from './modelHeader';
import { layerSizes } from './network/network';

export const MODEL_EXTENSION = '.pfnn';

const MAGIC = 'PFNN';
const VERSION = 1;
/** After the magic, as little-endian 32-bit words. The arrays follow the header, and the checksum ends the file. */
const VERSION_AT = 4;
const FILE_LENGTH_AT = 8;
const HEADER_LENGTH_AT = 12;
const HEADER_AT = 16;
const WORD = 4;

export function encodeModel({ body, network, mean, deviation, start, speeds }: Model): Uint8Array {
  const { history, predictsChange, layers } = network;
  const encoder = new TextEncoder();
  const header = encoder.encode(
    headerText({ body, history, predictsChange, startPhase: start.phase, speeds }),
  );
  const headerLength = Math.ceil(header.length / WORD) * WORD;
  const arrays = [
    mean,
    deviation,
    start.frame,
    ...layers.flatMap(({ weights, biases }) => [weights, biases]),
  ];
  let at = HEADER_AT + headerLength;
  const bytes = new Uint8Array(arrays.reduce((sum, { byteLength }) => sum + byteLength, at + WORD));
  const view = new DataView(bytes.buffer);
  bytes.set(encoder.encode(MAGIC));
  view.setUint32(VERSION_AT, VERSION, true);
  view.setUint32(FILE_LENGTH_AT, bytes.length, true);
  view.setUint32(HEADER_LENGTH_AT, headerLength, true);
  bytes.fill(' '.charCodeAt(0), HEADER_AT, at).set(header, HEADER_AT);
  for (const values of arrays) {
    for (let i = 0; i < values.length; i++, at += WORD) view.setFloat32(at, values[i], true);
  }
  view.setInt32(at, crc32(bytes.subarray(0, at)), true);
  return bytes;
}

/** Refuses a file that is not, byte for byte, one that this version wrote. */
function checkWhole(bytes: Uint8Array, view: DataView): void {
  const { length } = bytes;
  if (length === 0) throw badModel(t`The model file is empty.`);
  if (!MAGIC.startsWith(String.fromCharCode(...bytes.subarray(0, MAGIC.length))))
    throw badModel(t`This is not a model: it does not begin with "${MAGIC}".`);
  if (length < HEADER_AT + WORD) throw badModel(t`The model is cut short: it ends before its header.`);
  const version = view.getUint32(VERSION_AT, true);
  if (version > VERSION) {
    throw badModel(
      t`The model has version ${version}, and this program reads version ${VERSION}. Update Mocap Workbench, or train again.`,
    );
  }
  const expected = view.getUint32(FILE_LENGTH_AT, true);
  if (length < expected) throw badModel(t`The model is cut short: it has ${length} of ${expected} bytes.`);
  if (length > expected)
    throw badModel(t`The model is damaged: it has ${length} bytes; expected ${expected}.`);
  if (version < VERSION || crc32(bytes.subarray(0, -WORD)) !== view.getInt32(length - WORD, true))
    throw badModel(t`The model is damaged: its checksum does not match its content.`);
}

/** Throws `Refusal`. Memory is bounded by the bytes that are there, whatever sizes they declare. */
export function decodeModel(bytes: Uint8Array): Model {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  checkWhole(bytes, view);
  const end = bytes.length - WORD;
  let at = HEADER_AT + view.getUint32(HEADER_LENGTH_AT, true);
  if (at > end) throw badModel(t`The model is damaged: its header is longer than the file.`);
  const { body, history, predictsChange, startPhase, speeds } = readHeader(
    new TextDecoder().decode(bytes.subarray(HEADER_AT, at)),
  );
  const { size } = layoutOf(body);
  const sizes = layerSizes(size, history);
  const count = sizes.reduce((sum, [inputs, outputs]) => sum + (inputs + 1) * outputs, 3 * size);
  if (count * WORD !== end - at)
    throw badModel(t`The model is damaged: its arrays take ${end - at} bytes; expected ${count * WORD}.`);

  const next = (length: number): Float32Array => {
    const values = new Float32Array(length);
    for (let i = 0; i < length; i++, at += WORD) values[i] = view.getFloat32(at, true);
    if (!values.every(Number.isFinite))
      throw badModel(t`The model is damaged: one of its numbers is not finite.`);
    return values;
  };
  const [mean, deviation, frame] = [next(size), next(size), next(size)];
  if (deviation.some((value) => value <= 0))
    throw badModel(t`The model is damaged: a deviation is not above zero.`);
  const layers = sizes.map(([inputs, outputs]) => ({
    inputs,
    outputs,
    weights: next(inputs * outputs),
    biases: next(outputs),
  }));
  const start = { frame, phase: startPhase };
  return { body, network: { history, predictsChange, layers }, mean, deviation, start, speeds };
}
