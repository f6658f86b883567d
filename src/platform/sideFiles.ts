import type { FolderEntry } from '../core/formats/format';
import { folded } from '../core/model/wording';
import type { FileAccess } from './fileAccess';

const MAX_PATH_LENGTH = 1024;

/** The names from a folder down to a file. Undefined for an address, an absolute path, or one that leaves the folder. */
function namesAlong(path: string): string[] | undefined {
  // A colon begins an address, a drive or, on Windows, a file's hidden stream.
  if (path.length > MAX_PATH_LENGTH || /^[/\\]|[:\0]/.test(path)) return undefined;
  const names: string[] = [];
  for (const name of path.split(/[/\\]+/)) {
    if (name === '.') continue;
    // Windows drops the dots and spaces at the end of a name.
    if (!/^[. ]*$/.test(name)) names.push(name);
    else if (name !== '..' || names.pop() === undefined) return undefined;
  }
  return names.length > 0 ? names : undefined;
}

/**
 * The files that a model names, from its folder and those below it. No link is followed, as it could lead anywhere.
 * Models are often made where letter case does not count, so a name that differs just in that will do.
 */
export class SideFiles<Location> {
  /** Where each file that was asked for is, or would be. */
  readonly asked: Location[] = [];
  private readonly listings = new Map<string, Promise<FolderEntry[]>>();

  constructor(
    private readonly files: FileAccess<Location>,
    private readonly model: Location,
  ) {}

  /** Never rejects. */
  async read(path: string): Promise<Uint8Array | undefined> {
    const { files } = this;
    const names = namesAlong(path);
    const folder = files.isPlainEntry && files.parent(this.model);
    if (!names || folder === undefined) return undefined;
    const found = await this.find(folder, names).catch(() => undefined);
    this.asked.push(found ?? names.reduce<Location>((above, name) => files.child(above, name), folder));
    return found === undefined ? undefined : files.readBytes(found).catch(() => undefined);
  }

  private async find(top: Location, names: readonly string[]): Promise<Location | undefined> {
    const { files, listings } = this;
    let folder = top;
    for (const [depth, name] of names.entries()) {
      let entry = files.child(folder, name);
      if (!(await files.isPlainEntry?.(entry))) {
        const key = names.slice(0, depth).join('/');
        const listing = listings.get(key) ?? files.list(folder);
        listings.set(key, listing);
        const wanted = folded(name);
        const alike = (await listing).filter((each) => folded(each.name) === wanted);
        if (alike.length !== 1) return undefined;
        entry = files.child(folder, alike[0].name);
        if (!(await files.isPlainEntry?.(entry))) return undefined;
      }
      folder = entry;
    }
    return folder;
  }
}
