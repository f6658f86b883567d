/** Eight versions of a 32 MB file. */
const BUDGET_BYTES = 256 * 1024 * 1024;

type Remake = (parentBytes: Uint8Array) => Uint8Array | Promise<Uint8Array>;

/** A file's content at some time: bytes from outside, or the way to make them from an earlier version. */
export type Version =
  | { readonly depth: 0; readonly bytes: Uint8Array }
  | {
      readonly depth: number;
      readonly parent: Version;
      /** Gives the same bytes every time, and holds on to none. */
      readonly remake: Remake;
    };

export function versionFrom(bytes: Uint8Array): Version {
  return { depth: 0, bytes };
}

/**
 * Keeps the bytes of edited versions within a budget, and makes the others again when asked. A filter changes
 * every frame, so stored differences would be no smaller than whole files.
 */
export class Versions {
  private readonly kept = new Map<Version, Uint8Array>();

  constructor(private readonly budgetBytes = BUDGET_BYTES) {}

  get keptByteCount(): number {
    return [...this.kept.values()].reduce((sum, { length }) => sum + length, 0);
  }

  /** `bytes` is what `remake` gives. */
  derive(parent: Version, remake: Remake, bytes: Uint8Array): Version {
    const version = { depth: parent.depth + 1, parent, remake };
    this.keep(version, bytes);
    return version;
  }

  async bytesOf(version: Version): Promise<Uint8Array> {
    const toRemake = [];
    let known = version;
    let bytes = this.kept.get(known);
    while (!bytes) {
      if ('bytes' in known) bytes = known.bytes;
      else {
        toRemake.push(known);
        known = known.parent;
        bytes = this.kept.get(known);
      }
    }
    for (const next of toRemake.reverse()) {
      bytes = await next.remake(bytes);
      this.keep(next, bytes);
    }
    return bytes;
  }

  /** Evicts so that kept versions are dense near the newest and sparser further away, which keeps remaking short. */
  private keep(newest: Version, bytes: Uint8Array): void {
    this.kept.set(newest, bytes);
    while (this.kept.size > 1 && this.keptByteCount > this.budgetBytes) {
      const byDepth = [...this.kept.keys()].sort((a, b) => a.depth - b.depth);
      const losses = byDepth.map((version, index) => {
        if (version === newest) return Infinity;
        const gap = (byDepth[index + 1] ?? version).depth - (byDepth[index - 1]?.depth ?? 0);
        return gap / (Math.abs(version.depth - newest.depth) + 1);
      });
      this.kept.delete(byDepth[losses.indexOf(losses.reduce((a, b) => Math.min(a, b)))]);
    }
  }
}
