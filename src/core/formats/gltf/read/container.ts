import { t } from '@vscode/l10n';
import type { Problem } from '../../../model/problem';
import { isLfsPointer, totalLength, uint32Bytes, viewOf } from '../../bytes';
import { sceneProblem, Unreadable } from '../../scene/problems';

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const MAX_JSON_BYTES = 200e6;
/** Parsed and checked, a value takes up to a few hundred bytes, however few it takes in the text. */
const MAX_JSON_VALUES = 4e6;
const MAX_JSON_OBJECTS = 6e5;

export interface Container {
  readonly json: unknown;
  /** A GLB's own buffer, or as much of it as there is. */
  readonly binary?: Uint8Array;
}

function countOf(bytes: Uint8Array, characters: string, limit: number): number {
  let count = 0;
  for (const code of new TextEncoder().encode(characters))
    for (let at = bytes.indexOf(code); at >= 0 && count <= limit; at = bytes.indexOf(code, at + 1)) count++;
  return count;
}

function parseJson(bytes: Uint8Array, offset: number): unknown {
  if (
    bytes.length > MAX_JSON_BYTES ||
    countOf(bytes, '{[', MAX_JSON_OBJECTS) > MAX_JSON_OBJECTS ||
    countOf(bytes, ',', MAX_JSON_VALUES) > MAX_JSON_VALUES
  ) {
    const message = t`Its JSON is too large: up to ${MAX_JSON_BYTES / 1e6} MB are read, with ${MAX_JSON_VALUES} values and ${MAX_JSON_OBJECTS} objects and lists.`;
    throw new Unreadable('scene-too-large', message, offset);
  }
  // Some exporters pad the chunk with zeros in place of spaces.
  const text = new TextDecoder().decode(bytes.subarray(0, bytes.findLastIndex((byte) => byte > 0) + 1));
  if (isLfsPointer(bytes))
    throw new Unreadable('scene-header', t`This is a Git LFS pointer. Run "git lfs pull" to get the file.`);
  if (!/^\s*\{/.test(text))
    throw new Unreadable('scene-header', t`This is no glTF: it starts with neither "glTF" nor "{".`, offset);
  let json: { asset?: { version?: unknown } };
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw text.trimEnd().endsWith('}')
      ? new Unreadable('scene-damaged', t`Its JSON is not valid: ${(error as Error).message}`, offset)
      : new Unreadable('scene-truncated', t`The file ends within its JSON.`, offset + bytes.length);
  }
  const version = json.asset?.version;
  if (typeof version !== 'string' && typeof version !== 'number')
    throw new Unreadable('scene-header', t`This is no glTF: its JSON states no asset version.`, offset);
  requireVersion2(String(version).slice(0, 20));
  return json;
}

function requireVersion2(version: string): void {
  if (parseInt(version) !== 2)
    throw new Unreadable('scene-unsupported', t`This is glTF ${version}, and just version 2 is read.`);
}

/** The chunks of a GLB. The parts of its buffer must add up to whole words. */
export function glbOf(json: object, binary: readonly Uint8Array[]): Uint8Array[] {
  const text = new TextEncoder().encode(JSON.stringify(json));
  const spaces = new Uint8Array(-text.length & 3).fill(0x20);
  const [jsonBytes, binaryBytes] = [text.length + spaces.length, totalLength(binary)];
  const byteCount = HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + jsonBytes + binaryBytes;
  const header = uint32Bytes(GLB_MAGIC, 2, byteCount, jsonBytes, JSON_CHUNK);
  return [header, text, spaces, uint32Bytes(binaryBytes, BINARY_CHUNK), ...binary];
}

/** A GLB or JSON, by its signature and not its name. Throws `Unreadable`. */
export function readContainer(bytes: Uint8Array, problems: Problem[]): Container {
  const view = viewOf(bytes);
  const word = (offset: number): number => (offset + 4 <= bytes.length ? view.getUint32(offset, true) : NaN);
  if (word(0) !== GLB_MAGIC) return { json: parseJson(bytes, 0) };

  const jsonStart = HEADER_BYTES + CHUNK_HEADER_BYTES;
  const jsonEnd = jsonStart + word(HEADER_BYTES);
  if (bytes.length >= HEADER_BYTES) requireVersion2(String(word(4)));
  if (!(jsonEnd <= bytes.length))
    throw new Unreadable('scene-truncated', t`The file ends within its JSON.`, bytes.length);
  if (word(HEADER_BYTES + 4) !== JSON_CHUNK)
    throw new Unreadable('scene-header', t`The first chunk is not the JSON.`, HEADER_BYTES);
  if (word(8) > bytes.length) {
    const message = t`The file ends after ${bytes.length} bytes; its header states ${word(8)}.`;
    problems.push(sceneProblem('scene-truncated', message, bytes.length));
  }
  const json = parseJson(bytes.subarray(jsonStart, jsonEnd), jsonStart);
  if (word(jsonEnd + 4) !== BINARY_CHUNK) return { json };
  const binaryStart = jsonEnd + CHUNK_HEADER_BYTES;
  return { json, binary: bytes.subarray(binaryStart, binaryStart + word(jsonEnd)) };
}
