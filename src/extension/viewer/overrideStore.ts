import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { type ArrayChoice, type Overrides, ROOT_VIEWS } from '../../core/model/clipBase';
import { folderOf } from '../documents/uris';

const KEY_PREFIX = 'mocap.overrides:';
const VERSION = 1;

/** Each field, and each entry of a list, stands or falls alone, so one bad value does not cost the user the others. */
const ifValid = (schema: z.ZodMiniType): z.ZodMiniType => z.catch(z.optional(schema), undefined);
const validEntries = (schema: z.ZodMiniType): z.ZodMiniType =>
  ifValid(
    z.pipe(
      z.array(ifValid(schema)),
      z.transform((entries) => entries.filter(Boolean)),
    ),
  );

const POSITIVE = z.number().check(z.positive());
const OVERRIDES = z.object({
  frameRate: ifValid(POSITIVE),
  unit: ifValid(z.object({ name: z.string(), metres: POSITIVE })),
  up: ifValid(z.object({ axis: z.literal([0, 1, 2]), sign: z.literal([1, -1]) })),
  rootView: ifValid(z.enum(ROOT_VIEWS)),
  item: ifValid(z.int().check(z.positive())),
  links: validEntries(z.object({ from: z.string(), to: z.string(), linked: z.boolean() })),
  feet: validEntries(z.object({ side: z.enum(['left', 'right']), heel: z.string(), toe: z.string() })),
  leftOut: validEntries(
    z.object({ side: z.enum(['left', 'right']), frame: z.number(), subject: z.optional(z.string()) }),
  ),
  bodyMass: ifValid(POSITIVE),
  arrayChoice: ifValid(z.object({ array: z.string(), layout: z.string() })),
});

/**
 * Remembers what the user has set: per file the rate, unit, up axis, batch item, marker links, feet, strides
 * left out and body mass, and per folder the array and its layout.
 */
export class OverrideStore implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  /** Fires with the file or folder whose overrides changed. */
  readonly onDidChange = this.changes.event;

  constructor(private readonly memento: vscode.Memento) {}

  get(uri: vscode.Uri): Overrides {
    const stored = this.memento.get<{ version?: unknown } | null>(keyOf(uri));
    return stored?.version === VERSION ? validOverrides(stored) : {};
  }

  /** Replaces the file's overrides. Links, feet, strides and body mass stay unless given. With none left, the file is forgotten. */
  async set(uri: vscode.Uri, overrides: Overrides): Promise<void> {
    const { links, feet, leftOut, bodyMass } = this.get(uri);
    const valid = validOverrides({
      ...overrides,
      links: overrides.links ?? links,
      feet: overrides.feet ?? feet,
      leftOut: overrides.leftOut ?? leftOut,
      bodyMass: overrides.bodyMass ?? bodyMass,
    });
    if (JSON.stringify(valid) === JSON.stringify(this.get(uri))) return;
    const stored = Object.keys(valid).length > 0 ? { version: VERSION, ...valid } : undefined;
    // A memento answers with the new value at once; only the write to disk is awaited.
    const written = this.memento.update(keyOf(uri), stored);
    this.changes.fire(uri);
    await written;
  }

  /** What is chosen for the folder that a file is in. */
  arrayFor(file: vscode.Uri): ArrayChoice | undefined {
    return this.get(folderOf(file)).arrayChoice;
  }

  /** Forgets the file's item too, as that counted through the clips of other arrays. */
  async setArrayFor(file: vscode.Uri, arrayChoice: ArrayChoice | undefined): Promise<void> {
    await Promise.all([
      this.set(file, { ...this.get(file), item: undefined }),
      this.set(folderOf(file), { arrayChoice }),
    ]);
  }

  /** Fires `onDidChange` for an entry of the memento that other code has written, if it is one of this store's. */
  announce(key: string): void {
    if (key.startsWith(KEY_PREFIX)) this.changes.fire(vscode.Uri.parse(key.slice(KEY_PREFIX.length)));
  }

  dispose(): void {
    this.changes.dispose();
  }
}

function keyOf(uri: vscode.Uri): string {
  return KEY_PREFIX + uri.toString();
}

function validOverrides(value: unknown): Overrides {
  const fields = Object.entries(OVERRIDES.safeParse(value).data ?? {});
  return Object.fromEntries(fields.filter(([, field]) => (Array.isArray(field) ? field.length > 0 : field)));
}
