import { t } from '@vscode/l10n';
import { isAbsolute, normalize, relative } from 'pathe';
import type { FolderEntry } from '../core/formats/format';
import { isRefusal, Refusal } from '../core/model/refusal';
import type { FileAccess } from './fileAccess';
import type { Disk } from './platform';

export type CreateFile = Disk['createOutput'];

const TOP = '.';

const outside = (): Refusal => new Refusal('outside-folder', t`it leads outside the folder`);
const namesOf = (path: string): string[] => (path === TOP ? [] : path.split('/'));

/**
 * One folder and nothing beyond it. Its files are known by their paths from it, with `/` between names, and each
 * access checks where the path leads. So whatever searches for sidecars through `files` is confined too.
 */
export class ConfinedFolder {
  readonly files: FileAccess<string> = {
    list: (folder) => this.list(folder),
    parent: (path) => (path === TOP ? undefined : namesOf(path).slice(0, -1).join('/') || TOP),
    child: (folder, name) => [...namesOf(folder), name].join('/'),
    nameOf: (path) => path.slice(path.lastIndexOf('/') + 1),
    identify: (path) => this.resolve(path).catch(() => path),
    isPlainEntry: async (path) => {
      const folder = await this.resolve(this.files.parent(path) ?? TOP).catch(() => undefined);
      if (folder === undefined) return false;
      return (await this.base.isPlainEntry?.(this.base.child(folder, this.files.nameOf(path)))) ?? false;
    },
    stampOf: async (path) => this.base.stampOf?.(await this.resolve(path)),
    stream: async (path) => this.base.stream(await this.resolve(path)),
    readBytes: async (path) => this.base.readBytes(await this.resolve(path)),
  };

  private constructor(
    private readonly base: FileAccess<string>,
    private readonly createFile: CreateFile,
    private readonly root: string,
    private readonly realRoot: string,
  ) {}

  /** `root` is absolute. Where `base` cannot tell where a link leads, no link is followed. */
  static async at(root: string, base: FileAccess<string>, createFile: CreateFile): Promise<ConfinedFolder> {
    return new ConfinedFolder(base, createFile, root, await base.identify(base.child(root, '.')));
  }

  /** A path from outside, relative or absolute, as `files` takes it. It touches no file. Throws `Refusal`. */
  locate(given: string): string {
    const paths = isAbsolute(given)
      ? [this.root, this.realRoot].map((root) => relative(root, given))
      : [given];
    const inside = paths.map(normalize).find((path) => !isAbsolute(path) && namesOf(path)[0] !== '..');
    if (inside === undefined) throw outside();
    return inside.replace(/\/$/, '');
  }

  /** Where an existing file or folder really is. Throws `Refusal` at the first name that is missing or leads out. */
  async resolve(path: string): Promise<string> {
    const { base } = this;
    let real = this.realRoot;
    for (const name of namesOf(path)) {
      const entry = base.child(real, name);
      if (!this.holds(entry)) throw outside();
      const isPlain = await base.isPlainEntry?.(entry);
      real = isPlain ? entry : await base.identify(entry);
      if (!this.holds(real)) throw outside();
      if (isPlain || real !== entry) continue;
      // A link that leads nowhere is refused like one that leads out, or the answer would tell what exists there.
      const siblings = await base.list(base.parent(entry) ?? entry).catch(() => []);
      if (siblings.some((each) => each.name === name)) throw outside();
      throw new Refusal('no-file', t`there is no such file in the folder`);
    }
    return real;
  }

  /** As `resolve`, but undefined for what is missing. */
  find(path: string): Promise<string | undefined> {
    return this.resolve(path).catch((error: unknown) => {
      if (isRefusal(error, 'no-file')) return undefined;
      throw error;
    });
  }

  /** Replaces nothing, and writes through no link that leads out or nowhere. */
  async create(
    path: string,
    chunks: Iterable<string | Uint8Array>,
    sources: readonly string[],
  ): Promise<void> {
    const { base } = this;
    const names = namesOf(path);
    let folder = this.realRoot;
    let depth = 0;
    for (; depth < names.length - 1; depth++) {
      const found = await this.find(names.slice(0, depth + 1).join('/'));
      if (found === undefined) break;
      folder = found;
    }
    const fresh = names.slice(depth);
    if ((await base.list(folder)).some(({ name }) => name === fresh[0]))
      throw new Refusal('output-exists', t`${fresh[0]} exists.`);
    const target = fresh.reduce((above, name) => base.child(above, name), folder);
    if (!this.holds(target)) throw outside();
    await this.createFile(target, chunks, await Promise.all(sources.map((source) => this.resolve(source))));
  }

  /** What a link leads to, if it leads out, stays unknown: it is listed as a file. */
  private async list(folder: string): Promise<FolderEntry[]> {
    const entries: FolderEntry[] = [];
    for (const { name, isFolder } of await this.base.list(await this.resolve(folder))) {
      const found = isFolder && (await this.resolve(this.files.child(folder, name)).catch(() => undefined));
      entries.push({ name, isFolder: Boolean(found) });
    }
    return entries;
  }

  private holds(path: string): boolean {
    let at: string | undefined = path;
    while (at !== undefined && at !== this.realRoot) at = this.base.parent(at);
    return at !== undefined;
  }
}
