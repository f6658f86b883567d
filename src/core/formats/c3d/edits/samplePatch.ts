import { t } from '@vscode/l10n';
import type { SampleStore } from '../../../model/change';
import type { MarkerTrial } from '../../../model/markerTrial';
import { Refusal } from '../../../model/refusal';
import { nameIn } from '../../text/phrases';
import { readCalibration } from '../analog';
import { type C3dFile, VALUE_BYTES } from '../c3dFile';
import { NumberView } from '../numbers';
import { Parameters } from '../parameters';
import { refuseEdit } from './c3dEdit';

/** A little under the largest float that `NumberView` can write for DEC, which is a quarter of IEEE's. */
const MAX_FLOAT = 8e37;

/** Reads a file's stored samples, and writes to a copy that is made when the first of them changes. */
export class SamplePatch implements SampleStore {
  private readonly original: NumberView;
  private copy: NumberView | undefined;
  private readonly isFloat: boolean;
  private readonly valueBytes: number;

  constructor(
    private readonly file: C3dFile,
    readonly trial: MarkerTrial,
  ) {
    this.original = new NumberView(file.bytes, file.processor);
    this.isFloat = file.storage === 'float';
    this.valueBytes = VALUE_BYTES[file.storage];
  }

  /** The file's own array if nothing changed. */
  get bytes(): Uint8Array {
    return (this.copy ?? this.original).bytes;
  }

  setCoordinate(frame: number, point: number, axis: number, value: number): void {
    const name = (): string => t`point ${nameIn(this.trial.points, point)}`;
    const stored = this.isFloat ? value : value / this.file.layout.pointScale;
    this.write(this.offsetOf(frame, point * 4 + axis), stored, false, name);
  }

  markComputed(frame: number, point: number): void {
    this.write(this.offsetOf(frame, point * 4 + 3), 0, false, () => 'a residual');
  }

  /** Exchanges all four words, as bytes. */
  swap(frame: number, first: number, second: number): void {
    const { bytes } = this.original;
    const a = this.offsetOf(frame, first * 4);
    const b = this.offsetOf(frame, second * 4);
    for (let i = 0; i < 4 * this.valueBytes; i++) {
      if (bytes[a + i] === bytes[b + i]) continue;
      const target = this.target().bytes;
      target[a + i] = bytes[b + i];
      target[b + i] = bytes[a + i];
    }
  }

  mapChannel(channel: number, map: (stored: Float64Array, scale: number) => Float64Array): void {
    const { frameCount, samplesPerFrame, channelCount } = this.file.layout;
    const { scale, isUnsigned } = readCalibration(Parameters.of(this.file), channelCount)(channel);
    const stored = new Float64Array(frameCount * samplesPerFrame).map((_, sample) =>
      this.read(this.analogOffsetOf(channel, sample), isUnsigned),
    );
    const name = (): string => t`channel ${nameIn(this.trial.analog.channels, channel)}`;
    map(stored, Math.abs(scale) || 1).forEach((value, sample) => {
      if (Number.isFinite(value)) this.write(this.analogOffsetOf(channel, sample), value, isUnsigned, name);
    });
  }

  private offsetOf(frame: number, valueIndex: number): number {
    const { dataOffset, frameBytes } = this.file.layout;
    return dataOffset + frame * frameBytes + valueIndex * this.valueBytes;
  }

  private analogOffsetOf(channel: number, sample: number): number {
    const { pointCount, channelCount, samplesPerFrame } = this.file.layout;
    const valueIndex = pointCount * 4 + (sample % samplesPerFrame) * channelCount + channel;
    return this.offsetOf(Math.floor(sample / samplesPerFrame), valueIndex);
  }

  private target(): NumberView {
    // A Node Buffer's `slice` would not copy.
    return (this.copy ??= new NumberView(new Uint8Array(this.file.bytes), this.file.processor));
  }

  private read(offset: number, isUnsigned: boolean): number {
    if (this.isFloat) return this.original.float(offset);
    return isUnsigned ? this.original.uint16(offset) : this.original.int16(offset);
  }

  private write(offset: number, value: number, isUnsigned: boolean, name: () => string): void {
    const stored = this.isFloat ? Math.fround(value) : Math.round(value);
    if (stored === this.read(offset, isUnsigned)) return;
    if (this.isFloat) {
      if (!(Math.abs(stored) <= MAX_FLOAT)) refuseEdit(t`A new value of ${name()} is too large to store.`);
      this.target().setFloat(offset, stored);
      return;
    }
    const lowest = isUnsigned ? 0 : -0x8000;
    if (!(stored >= lowest && stored <= lowest + 0xffff))
      throw new Refusal('needs-float', t`A new value of ${name()} does not fit this file's 16-bit integers.`);
    this.target().setWord(offset, stored);
  }
}
