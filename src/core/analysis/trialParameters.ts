import { Parameters, recordKeys } from '../formats/c3d/parameters';
import { readC3d } from '../formats/c3d/readC3d';
import type { C3dHead } from '../model/markerTrial';

/** The parameters of a trial's C3D, with those that have been set since it was read. Any other trial has none. */
export class TrialParameters {
  /** Each stored `GROUP` and `GROUP:NAME`, in upper case. */
  readonly keys: readonly string[];
  private readonly stored: Parameters | undefined;

  constructor(private readonly head: C3dHead | undefined) {
    const file = head && readC3d(head.bytes, head).file;
    this.stored = file && Parameters.of(file);
    this.keys = recordKeys(file?.records ?? []);
  }

  get groups(): string[] {
    return this.keys.filter((key) => !key.includes(':'));
  }

  values(key: string): readonly (string | number)[] {
    const { head, stored } = this;
    return head?.added?.[key] ?? (stored ? [...stored.numberList(key), ...stored.stringList(key)] : []);
  }

  /** Some writers store numbers as text. NaN if there is none. */
  number(key: string): number {
    return parseFloat(String(this.values(key.toUpperCase())[0]));
  }
}
