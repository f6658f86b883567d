import { t } from '@vscode/l10n';
import { offsetOfBlock, PROCESSOR_CODES, type C3dHeader, type HeaderEvent, type Processor } from './c3dFile';
import { NumberView, shortestFloat } from './numbers';
import type { Report } from './problems';
import type { DecodeText } from './parameters';

/** The second byte of every C3D file. */
export const C3D_KEY = 0x50;
export const MAX_HEADER_EVENTS = 18;
/** Says that the header's event labels have four characters. */
export const EVENT_LABEL_KEY = 12345;

/** Byte offsets of the header's fields. */
export const HEADER_OFFSETS = {
  parameterBlock: 0,
  key: 1,
  pointCount: 2,
  analogValuesPerFrame: 4,
  firstFrame: 6,
  lastFrame: 8,
  maxInterpolationGap: 10,
  scale: 12,
  dataBlock: 16,
  analogSamplesPerFrame: 18,
  frameRate: 20,
  eventLabelKey: 298,
  eventCount: 300,
  eventTimes: 304,
  eventDisplayFlags: 376,
  eventLabels: 396,
} as const;

/** Header word 148 holds the key if word 149 gives the block of a label and range section. */
export const LABEL_SECTION = { keyOffset: 294, blockOffset: 296, key: 12345 } as const;

const PROCESSORS = Object.keys(PROCESSOR_CODES) as Processor[];

/** The processor that the parameter section names, else the one under which the header makes sense. */
export function readProcessor(bytes: Uint8Array, report: Report): Processor {
  const offset = offsetOfBlock(bytes[HEADER_OFFSETS.parameterBlock]) + 3;
  const hasSection = bytes[HEADER_OFFSETS.parameterBlock] >= 2 && offset < bytes.length;
  const named = hasSection && PROCESSORS.find((processor) => PROCESSOR_CODES[processor] === bytes[offset]);
  if (named) return named;
  const processor =
    PROCESSORS.find((candidate) => {
      const view = new NumberView(bytes, candidate);
      const rate = view.float(HEADER_OFFSETS.frameRate);
      // A round MIPS rate can pass for a DEC one, so the block number's byte order decides too.
      return rate >= 1 && rate <= 100_000 && view.uint16(HEADER_OFFSETS.dataBlock) < 512;
    }) ?? 'intel';
  if (hasSection) {
    report(
      'unknown-processor',
      offset,
      t`The processor type is ${bytes[offset]}; expected 84 (Intel), 85 (DEC) or 86 (MIPS). The file is read as type ${PROCESSOR_CODES[processor]}.`,
    );
  }
  return processor;
}

function readHeaderEvents(view: NumberView, decode: DecodeText, report: Report): HeaderEvent[] {
  const count = view.uint16(HEADER_OFFSETS.eventCount);
  if (count > MAX_HEADER_EVENTS) {
    report(
      'bad-events',
      HEADER_OFFSETS.eventCount,
      t`The header counts ${count} events; expected at most ${MAX_HEADER_EVENTS}. Its events are ignored.`,
    );
    return [];
  }
  return Array.from({ length: count }, (_, index) => {
    const labelOffset = HEADER_OFFSETS.eventLabels + index * 4;
    return {
      label: decode(view.bytes.subarray(labelOffset, labelOffset + 4)),
      time: shortestFloat(view.float(HEADER_OFFSETS.eventTimes + index * 4)),
      displayFlag: view.bytes[HEADER_OFFSETS.eventDisplayFlags + index],
    };
  });
}

export function readHeader(view: NumberView, decode: DecodeText, report: Report): C3dHeader {
  return {
    parameterBlock: view.bytes[HEADER_OFFSETS.parameterBlock],
    pointCount: view.uint16(HEADER_OFFSETS.pointCount),
    analogValuesPerFrame: view.uint16(HEADER_OFFSETS.analogValuesPerFrame),
    firstFrame: view.uint16(HEADER_OFFSETS.firstFrame),
    lastFrame: view.uint16(HEADER_OFFSETS.lastFrame),
    maxInterpolationGap: view.uint16(HEADER_OFFSETS.maxInterpolationGap),
    scale: view.float(HEADER_OFFSETS.scale),
    dataBlock: view.uint16(HEADER_OFFSETS.dataBlock),
    analogSamplesPerFrame: view.uint16(HEADER_OFFSETS.analogSamplesPerFrame),
    frameRate: shortestFloat(view.float(HEADER_OFFSETS.frameRate)),
    events: readHeaderEvents(view, decode, report),
  };
}
