import type { ExportOptions } from '../../core/formats/writing/exporter';
import type { Clip } from '../../core/model/clip';
import type { LoadedFile } from '../../platform/clipLoader';
import type { ReadFlags } from '../options';
import type { RepairFlags } from './repairFlags';
import type { TrialFlags } from './trialFlags';

export interface ConvertFlags extends ReadFlags, RepairFlags, TrialFlags, ExportOptions {
  readonly force?: boolean;
  readonly normalize?: boolean;
  /** The extension of a folder's outputs, in lower case and with the dot. */
  readonly to?: string;
  /** Takes what the user should know about the file at hand. */
  readonly note: (text: string) => void;
}

/** An input in which something was readable. */
export interface Source extends LoadedFile<string> {
  readonly clip: Clip;
}

/** One kind of file that `convert` writes. */
export interface Output {
  /** It holds every clip of a file that has several. */
  readonly isWholeCopy?: boolean;
  /** The file's content, after the repairs that the flags ask for. */
  render(source: Source, flags: ConvertFlags): Promise<Iterable<string | Uint8Array>>;
}
