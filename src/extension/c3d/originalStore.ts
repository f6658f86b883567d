import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { digestOf } from '../../platform/digest';
import { FOLDER_TREE, isSameUri } from '../documents/uris';
import { isFileNotFound } from '../files/fileStats';
import { makePrivateFolder, writeWholeFile } from '../files/writeWholeFile';

const FORMAT = 'mocap-c3d-original';
const VERSION = 1;
/** Auto Save adds one for each edit. A file that returns to an older save is merely kept once more. */
const MAX_SAVES = 100;
const { fs } = vscode.workspace;

/** What a C3D file held before it was first saved over. */
export interface Original {
  readonly id: string;
  readonly uri: vscode.Uri;
  /** SHA-256 of the kept bytes. */
  readonly digest: string;
  readonly byteCount: number;
  readonly keptAt: Date;
  /** The digests of what was saved in its place, the latest last. */
  readonly saves: readonly string[];
}

const RECORD = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  uri: z.string(),
  digest: z.string(),
  byteCount: z.number(),
  keptAt: z.string(),
  saves: z.array(z.string()),
});

function parseRecord(id: string, json: Uint8Array): Original {
  const { uri, keptAt, ...rest } = RECORD.parse(JSON.parse(new TextDecoder().decode(json)));
  return { ...rest, id, uri: vscode.Uri.parse(uri), keptAt: new Date(keptAt) };
}

/**
 * A folder with two files for each original: `ID.c3d`, its very bytes, and `ID.json`, its record. All windows share
 * the folder, so there is no index that they could overwrite for each other.
 */
export class OriginalStore {
  constructor(private readonly folder: vscode.Uri) {}

  /** The oldest first. A record that is damaged, or of a later version, is passed over and its files stay. */
  async list(): Promise<Original[]> {
    const names = (await FOLDER_TREE.list(this.folder)).map(({ name }) => name);
    const present = new Set(names);
    const ids = names.filter((name) => name.endsWith('.json')).map((name) => name.slice(0, -'.json'.length));
    const originals = await Promise.all(
      ids
        .filter((id) => present.has(`${id}.c3d`))
        .map((id) =>
          Promise.resolve(fs.readFile(this.fileOf(id, 'json')))
            .then((json) => parseRecord(id, json))
            .catch(() => undefined),
        ),
    );
    return originals.filter((original) => !!original).sort((a, b) => Number(a.keptAt) - Number(b.keptAt));
  }

  /** Those kept at this path, and those whose edited file was moved or copied here. The latest first. */
  async listFor(uri: vscode.Uri, diskDigest: string | undefined): Promise<Original[]> {
    const all = await this.list();
    const own = all.filter((original) => isSameUri(original.uri, uri));
    const digests = new Set([diskDigest, ...own.map(({ digest }) => digest)]);
    return all
      .filter((original) => own.includes(original) || original.saves.some((save) => digests.has(save)))
      .reverse();
  }

  /** `save` is the digest of what is about to replace the bytes. */
  async add(uri: vscode.Uri, bytes: Uint8Array, digest: string, save: string): Promise<void> {
    const id = digestOf(new TextEncoder().encode(`${uri.toString()}\n${digest}`)).slice(0, 32);
    const original = { id, uri, digest, byteCount: bytes.length, keptAt: new Date(), saves: [] };
    await makePrivateFolder(this.folder);
    // The record goes first: bytes without one would be hidden from whoever wants them discarded.
    await this.noteSave(original, save);
    try {
      await writeWholeFile(this.fileOf(id, 'c3d'), bytes, [uri]);
    } catch (error) {
      await this.discard([original]);
      throw error;
    }
  }

  async noteSave({ id, uri, digest, byteCount, keptAt, saves }: Original, save: string): Promise<void> {
    const record = {
      format: FORMAT,
      version: VERSION,
      uri: uri.toString(),
      digest,
      byteCount,
      keptAt: keptAt.toISOString(),
      saves: [...saves.filter((other) => other !== save), save].slice(-MAX_SAVES),
    };
    await writeWholeFile(this.fileOf(id, 'json'), new TextEncoder().encode(JSON.stringify(record)), [uri]);
  }

  bytesUriOf({ id }: Original): vscode.Uri {
    return this.fileOf(id, 'c3d');
  }

  async discard(originals: readonly Original[]): Promise<void> {
    for (const { id } of originals) {
      for (const extension of ['c3d', 'json'] as const) {
        await fs.delete(this.fileOf(id, extension), { useTrash: false }).then(undefined, (error: unknown) => {
          if (!isFileNotFound(error)) throw error;
        });
      }
    }
  }

  private fileOf(id: string, extension: 'c3d' | 'json'): vscode.Uri {
    return vscode.Uri.joinPath(this.folder, `${id}.${extension}`);
  }
}
