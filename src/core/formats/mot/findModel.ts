// A table does not name its model, so the coordinates of the models near it are matched with its labels.
import { t } from '@vscode/l10n';
import type { FolderEntry, FolderTree, FoundSidecar } from '../format';
import { entriesOf, nameParts, namesEndingIn } from '../sidecarSearch';
import { decoderFor } from '../text/encoding';
import { coordinateNameOf, TableHeader } from './tableHeader';

/** Each is read in full. */
const MAX_MODELS = 40;
/** The labels of a model with a thousand muscles' states end within this. */
const HEAD_BYTES = 1 << 18;
const MODEL_FOLDER = /^(?:models?|osim|scal(?:e|ed|ing))$/i;

async function textOf<Folder>(tree: FolderTree<Folder>, file: Folder, byteCount?: number): Promise<string> {
  const bytes = (await tree.readBytes(file).catch(() => new Uint8Array(0))).subarray(0, byteCount);
  return decoderFor(bytes).decode(bytes);
}

/** The names that would be coordinates, if the table may hold poses. */
function namesIn(table: string): string[] {
  const header = new TableHeader();
  for (const [line, text] of table.split(/\r\n?|\n/).entries())
    if (!header.labelLine) header.read(text, line);
  const labels = header.mayHoldPoses ? header.labelLine?.text.match(/[^\s,;"]+/g) : undefined;
  return labels?.map(coordinateNameOf) ?? [];
}

interface Candidate {
  readonly name: string;
  readonly coordinates: ReadonlySet<string>;
}

/** A tree that gives the same entries for each of a folder's tables has its models read once. */
const candidates = new WeakMap<readonly FolderEntry[], Promise<Candidate[]>>();

async function modelsIn<Folder>(tree: FolderTree<Folder>, folder: Folder): Promise<Candidate[]> {
  const entries = await entriesOf(tree, folder);
  const read = async (): Promise<Candidate[]> => {
    const models = namesEndingIn('.osim', entries);
    const found: Candidate[] = [];
    // Past the limit none is chosen, as one that was not read might fit better.
    for (const name of models.length > MAX_MODELS ? [] : models) {
      const tags = (await textOf(tree, tree.child(folder, name))).matchAll(
        /<Coordinate\s+name\s*=\s*["']([^"'<]*)/g,
      );
      found.push({ name, coordinates: new Set(Array.from(tags, ([, coordinate]) => coordinate.trim())) });
    }
    return found;
  };
  const known = candidates.get(entries) ?? read();
  candidates.set(entries, known);
  return known;
}

/** A scaled model has every name of the generic one that it came from, so then the file's name decides. */
function breakTie(tableName: string, tied: readonly string[]): { name: string; why: string } | undefined {
  if (tied.length === 1) return { name: tied[0], why: t`it has the most of the motion’s coordinates` };
  const table = nameParts(tableName);
  const rules: [why: string, test: (model: string[]) => boolean][] = [
    [t`same subject number`, ([first]) => first === table[0] && /\d/.test(first)],
    [t`its name begins the motion’s`, (model) => model.every((part, index) => part === table[index])],
    [t`same name`, (model) => model.join() === table.join()],
    [t`the scaled one`, (model) => model.includes('scaled')],
  ];
  let left = tied;
  for (const [why, test] of rules) {
    const passing = left.filter((name) => test(nameParts(name)));
    if (passing.length === 1) return { name: passing[0], why };
    if (passing.length > 1) left = passing;
  }
  return undefined;
}

/**
 * The .osim that has the most of a table's coordinates: in its folder, else in the parent, else in a sibling that is
 * named for models. Where several fit equally, none is chosen.
 */
export async function findModel<Folder>(
  tableName: string,
  folder: Folder,
  tree: FolderTree<Folder>,
): Promise<FoundSidecar<Folder> | undefined> {
  const places = [{ folder, where: t`in the same folder` }];
  const parent = tree.parent(folder);
  if (parent !== undefined) {
    places.push({ folder: parent, where: t`in the parent folder` });
    for (const { name, isFolder } of await entriesOf(tree, parent))
      if (isFolder && MODEL_FOLDER.test(name))
        places.push({ folder: tree.child(parent, name), where: t`in a sibling folder` });
  }
  let names: string[] | undefined;
  for (const place of places) {
    const models = await modelsIn(tree, place.folder);
    if (models.length === 0) continue;
    const wanted = (names ??= namesIn(await textOf(tree, tree.child(folder, tableName), HEAD_BYTES)));
    const counts = models.map(({ coordinates }) => wanted.filter((name) => coordinates.has(name)).length);
    const most = Math.max(...counts);
    if (most === 0) continue;
    const best = breakTie(
      tableName,
      models.flatMap(({ name }, i) => (counts[i] === most ? name : [])),
    );
    return best && { folder: place.folder, name: best.name, reason: t`${best.why}, ${place.where}` };
  }
  return undefined;
}
