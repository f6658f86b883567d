import { t } from '@vscode/l10n';
import type { Fact } from '../../model/clipBase';
import type { MarkerTrial, SegmentRotations } from '../../model/markerTrial';
import type { BinaryProblem } from '../../model/problem';
import { isLfsPointer } from '../bytes';
import { withZerosAsGaps } from '../zeroGaps';
import { readAnalog } from './analog';
import { BLOCK_BYTES, type C3dFile } from './c3dFile';
import { readEvents } from './events';
import { C3D_KEY, HEADER_OFFSETS, readHeader, readProcessor } from './header';
import type { LayoutSources } from './frameShape';
import { resolveFrameRate, resolveLayout } from './layout';
import { NumberView } from './numbers';
import { Parameters, textDecoderFor } from './parameters';
import { readForcePlates } from './plates';
import { readPoints, readSubjects, readUnit, readUpAxis } from './points';
import { type Report, reportInto } from './problems';
import { readParameterSection } from './records';
import {
  decodeCameraMasks,
  decodePositions,
  decodeResiduals,
  decodeRotations,
  mayHoldZeros,
} from './samples';

export interface C3dReading {
  /** Undefined, like `file`, only if the bytes have no C3D header. */
  readonly trial: MarkerTrial | undefined;
  readonly file: C3dFile | undefined;
  /** In file order. */
  readonly problems: BinaryProblem[];
}

const DEFAULT_ENCODING = 'utf-8';
const encodingControls = (): string => t`the setting mocap.c3d.encoding (--encoding on the command line)`;

/** Problems that a lost part of the parameter section explains. */
const FOLLOWS_FROM_DAMAGE = new Set(['missing-parameters', 'bad-events', 'bad-force-plate', 'bad-rotations']);

function hasHeader(bytes: Uint8Array, report: Report): boolean {
  const key = bytes[HEADER_OFFSETS.key];
  if (bytes.length > HEADER_OFFSETS.key && key !== C3D_KEY) {
    const message = isLfsPointer(bytes)
      ? t`This is a Git LFS pointer; expected the C3D file itself. Fetch it with git lfs pull.`
      : t`The second byte is ${key}; expected ${C3D_KEY}. This is not a C3D file.`;
    report('not-c3d', HEADER_OFFSETS.key, message);
    return false;
  }
  if (bytes.length >= BLOCK_BYTES) return true;
  report('not-c3d', 0, t`The file has ${bytes.length} bytes; expected a C3D header of ${BLOCK_BYTES}.`);
  return false;
}

function checkEncoding(encoding: string, report: Report): string {
  try {
    textDecoderFor(encoding);
    return encoding;
  } catch {
    report(
      'unknown-encoding',
      0,
      t`"${encoding}" is not a known encoding; expected a name such as windows-1252 or gbk in ${encodingControls()}. Text is read as UTF-8.`,
    );
    return DEFAULT_ENCODING;
  }
}

function checkParameterSection({ header, section, parameters, report }: LayoutSources, file: C3dFile): void {
  if (section.damage) {
    const { offset, reason } = section.damage;
    report('damaged-parameters', offset, t`A parameter record ${reason}. Later records are not read.`);
  } else if (section.records.length === 0) {
    report(
      'no-parameters',
      section.offset,
      t`Block ${header.parameterBlock} holds no parameters; expected at least a POINT group. The header alone is used, so there are no labels or units.`,
    );
  } else {
    const missing = [
      ...(file.layout.pointCount > 0 ? ['POINT:USED', 'POINT:RATE', 'POINT:SCALE'] : []),
      ...(file.layout.channelCount > 0 ? ['ANALOG:USED', 'ANALOG:RATE'] : []),
    ].filter((key) => parameters.number(key) === undefined);
    if (missing.length === 0) return;
    report(
      'missing-parameters',
      section.offset,
      t`The parameters lack ${missing.join(', ')}, which other programs expect. The header is used instead.`,
    );
  }
}

function checkText({ header, encoding }: C3dFile, parameters: Parameters, report: Report): void {
  const event = header.events.findIndex(({ label }) => label.includes('\ufffd'));
  const found =
    event < 0
      ? parameters.undecoded
      : {
          key: t`the header`,
          text: header.events[event].label,
          offset: HEADER_OFFSETS.eventLabels + event * 4,
        };
  if (!found) return;
  report(
    'undecoded-text',
    found.offset,
    t`"${found.text}" in ${found.key} is not valid ${encoding}. Name the recording computer's code page, such as windows-1252 or gbk, in ${encodingControls()}.`,
  );
}

function readRotations(file: C3dFile, parameters: Parameters): SegmentRotations | undefined {
  const layout = file.layout.rotations;
  if (!layout) return undefined;
  const labels = parameters.stringList('ROTATION:LABELS');
  return {
    names: Array.from({ length: layout.segmentCount }, (_, index) => labels[index] ?? ''),
    samplesPerFrame: layout.samplesPerFrame,
    read: (firstIndex, frameCount) => decodeRotations(file, layout, firstIndex, frameCount),
  };
}

/** A count too large for the file's length is cut to the number of labels, so that it sizes no storage. */
function boundedCount({ bytes, layout }: C3dFile, parameters: Parameters, group: 'POINT' | 'ANALOG'): number {
  const [declared, minBytes] = group === 'POINT' ? [layout.pointCount, 8] : [layout.channelCount, 2];
  if (declared * minBytes <= bytes.length) return declared;
  return Math.min(declared, parameters.stringList(`${group}:LABELS`).length);
}

function readTrial(
  file: C3dFile,
  parameters: Parameters,
  frameRate: Fact<number>,
  report: Report,
): MarkerTrial {
  const { layout } = file;
  const unit = readUnit(parameters, report);
  const subjects = readSubjects(parameters);
  return {
    kind: 'markers',
    format: 'c3d',
    frameCount: layout.frameCount,
    frameRate,
    firstFrame: layout.firstFrame,
    unit,
    up: readUpAxis(parameters),
    points: readPoints(parameters, boundedCount(file, parameters, 'POINT'), subjects, unit?.value.name ?? ''),
    subjects,
    readPositions: (firstIndex, frameCount) => decodePositions(file, firstIndex, frameCount),
    readResiduals: (firstIndex, frameCount) => decodeResiduals(file, firstIndex, frameCount),
    readCameraMasks: (firstIndex, frameCount) => decodeCameraMasks(file, firstIndex, frameCount),
    analog: readAnalog(file, parameters, boundedCount(file, parameters, 'ANALOG'), frameRate.value, report),
    events: readEvents(file.header, parameters, report, frameRate.value),
    forcePlates: readForcePlates(parameters, layout.channelCount, report),
    rotations: readRotations(file, parameters),
    c3dHead: {
      bytes: new Uint8Array(file.bytes.subarray(0, file.parameterSection.endOffset)),
      encoding: file.encoding,
    },
  };
}

/** One cause gives one problem: a cut or a damaged record is reported without all that it took away. */
function withoutConsequences(problems: BinaryProblem[], file: C3dFile): BinaryProblem[] {
  const has = (wanted: string): boolean => problems.some(({ code }) => code === wanted);
  const isCut = has('truncated-data');
  const isCutEarly = isCut && file.bytes.length < file.layout.dataOffset;
  const isDamaged = isCutEarly || has('damaged-parameters');
  return problems.filter(({ code }) => {
    if (code === 'undecoded-text') return !has('unknown-encoding');
    if (code === 'damaged-parameters' || code === 'no-parameters') return !isCutEarly;
    return !(isDamaged && FOLLOWS_FROM_DAMAGE.has(code)) && !(isCut && code === 'bad-rotations');
  });
}

/**
 * Reads a C3D file's header and parameters, and never throws on content. Samples are decoded from
 * `bytes` when the trial is asked for them, so the caller leaves the array unchanged.
 */
export function readC3d(bytes: Uint8Array, options: { encoding?: string } = {}): C3dReading {
  const problems: BinaryProblem[] = [];
  const report = reportInto(problems, bytes.length);
  if (!hasHeader(bytes, report)) return { trial: undefined, file: undefined, problems };

  const encoding = checkEncoding(options.encoding || DEFAULT_ENCODING, report);
  const decode = textDecoderFor(encoding);
  const processor = readProcessor(bytes, report);
  const view = new NumberView(bytes, processor);
  const header = readHeader(view, decode, report);
  const section = readParameterSection(view, header, decode);
  const parameters = new Parameters(section.records, processor, decode);
  const sources = { bytes, processor, header, section, parameters, report };
  const file: C3dFile = {
    bytes,
    encoding,
    processor,
    header,
    ...resolveLayout(sources),
    parameterSection: { offset: section.offset, endOffset: section.endOffset },
    records: section.records,
  };
  checkParameterSection(sources, file);
  const stored = readTrial(file, parameters, resolveFrameRate(sources, file.layout), report);
  const { trial, message } = mayHoldZeros(file) ? withZerosAsGaps(stored) : { trial: stored };
  if (message) report('zero-positions', file.layout.dataOffset, message);
  checkText(file, parameters, report);
  return { trial, file, problems: withoutConsequences(problems, file).sort((a, b) => a.offset - b.offset) };
}
