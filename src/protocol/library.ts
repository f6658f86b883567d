// Every message between the host and the library page. A `path` is a row's: below the folder, with `/`.
import type { ClipRow } from '../core/audit/clipRow';
import type { PoseStrip } from '../core/audit/poseStrip';

export type ScanStatus =
  /** Once every file is listed, the clips are measured. */
  | { readonly state: 'reading' | 'cancelled'; readonly isListed?: boolean }
  | { readonly state: 'done'; readonly passedOverCount?: number }
  | { readonly state: 'failed'; readonly message: string };

export type ToLibrary =
  /** The page forgets its rows. `folder` is a URI. */
  | { readonly type: 'start'; readonly folder: string; readonly name: string }
  | {
      readonly type: 'rows';
      /** New rows, and rows that replace those with their paths. */
      readonly rows: readonly ClipRow[];
      readonly removed: readonly string[];
      readonly status: ScanStatus;
    }
  /** Without a strip, there is nothing to draw. */
  | { readonly type: 'strip'; readonly path: string; readonly strip?: PoseStrip };

export type FromLibrary =
  | { readonly type: 'ready' | 'cancel' | 'rescan' | 'checkFolder' }
  /** Replaces the last such request, whose rows have scrolled away. */
  | { readonly type: 'needStrips'; readonly paths: readonly string[] }
  | { readonly type: 'show' | 'play' | 'playOrPause' | 'open'; readonly path: string }
  /** The rows that pass the filter, in the table's order. */
  | { readonly type: 'export'; readonly paths: readonly string[] }
  | { readonly type: 'failure'; readonly message: string };

/** What VS Code keeps while the page is hidden, and across a reload. The host reads `folder` alone. */
export interface StoredLibraryState {
  readonly version: 1;
  readonly folder?: string;
  readonly view: unknown;
}
