import type { Clip } from '../../core/model/clip';
import type { LoadedFile } from '../../platform/clipLoader';
import type { ReadFlags } from '../options';
import type { RepairFlags } from './repairFlags';
import type { TrialFlags } from './trialFlags';

export interface ConvertFlags extends ReadFlags, RepairFlags, TrialFlags {
  readonly force?: boolean;
}

/** An input in which something was readable. */
export interface Source extends LoadedFile<string> {
  readonly clip: Clip;
}

/** One kind of file that `convert` writes. */
export interface Output {
  /** The ending, in lower case, of the names that it writes for this input; undefined if it cannot take it. */
  extensionFor(input: string): string | undefined;
  /** The file's content, after the repairs that the flags ask for. */
  render(source: Source, flags: ConvertFlags): Promise<Iterable<string | Uint8Array>>;
}
