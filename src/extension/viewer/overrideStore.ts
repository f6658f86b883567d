import * as vscode from 'vscode';
import { type FootChoice, type LinkEdit, type Overrides, ROOT_VIEWS } from '../../core/model/clipBase';

const VERSION = 1;

/** Remembers, per file, the rate, unit, up axis, batch item, marker links and feet that the user has set. */
export class OverrideStore implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  /** Fires with the file whose overrides changed. */
  readonly onDidChange = this.changes.event;

  constructor(private readonly memento: vscode.Memento) {}

  get(uri: vscode.Uri): Overrides {
    const stored = fieldsOf(this.memento.get(keyOf(uri)));
    return stored.version === VERSION ? validOverrides(stored) : {};
  }

  /** Replaces the file's overrides, and its links and feet if any are given. With none left, the file is forgotten. */
  async set(uri: vscode.Uri, overrides: Overrides): Promise<void> {
    const { links, feet } = this.get(uri);
    const valid = validOverrides({
      ...overrides,
      links: overrides.links ?? links,
      feet: overrides.feet ?? feet,
    });
    if (JSON.stringify(valid) === JSON.stringify(this.get(uri))) return;
    const stored = Object.keys(valid).length > 0 ? { version: VERSION, ...valid } : undefined;
    // A memento answers with the new value at once; only the write to disk is awaited.
    const written = this.memento.update(keyOf(uri), stored);
    this.changes.fire(uri);
    await written;
  }

  /** Carries overrides along with a renamed file, or with every file in a renamed folder. */
  async rename(oldUri: vscode.Uri, newUri: vscode.Uri): Promise<void> {
    const oldKey = keyOf(oldUri);
    const moved = this.memento.keys().filter((key) => key === oldKey || key.startsWith(`${oldKey}/`));
    await Promise.all(
      moved.flatMap((key) => {
        const below = key.slice(oldKey.length);
        const overrides = this.get(vscode.Uri.parse(oldUri.toString() + below));
        return [
          this.set(vscode.Uri.parse(newUri.toString() + below), { links: [], feet: [], ...overrides }),
          this.memento.update(key, undefined),
        ];
      }),
    );
  }

  dispose(): void {
    this.changes.dispose();
  }
}

function keyOf(uri: vscode.Uri): string {
  return `mocap.overrides:${uri.toString()}`;
}

function fieldsOf(value: unknown): Partial<Record<string, unknown>> {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

function isPositive(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value > 0;
}

function validLinks(value: unknown): LinkEdit[] {
  return (Array.isArray(value) ? value : []).flatMap((edit) => {
    const { from, to, linked } = fieldsOf(edit);
    return typeof from === 'string' && typeof to === 'string' && typeof linked === 'boolean'
      ? [{ from, to, linked }]
      : [];
  });
}

function validFeet(value: unknown): FootChoice[] {
  const choices = (Array.isArray(value) ? value : []).map(fieldsOf);
  return (['left', 'right'] as const).flatMap((side) => {
    const { heel, toe } = choices.find((choice) => choice.side === side) ?? {};
    return typeof heel === 'string' && typeof toe === 'string' ? [{ side, heel, toe }] : [];
  });
}

/** Each field stands or falls alone, so one bad value does not cost the user the others. */
function validOverrides(value: unknown): Overrides {
  const { frameRate, unit, up, rootView: view, item } = fieldsOf(value);
  const rootView = ROOT_VIEWS.find((known) => known === view);
  const links = validLinks(fieldsOf(value).links);
  const feet = validFeet(fieldsOf(value).feet);
  const { name, metres } = fieldsOf(unit);
  const { axis, sign } = fieldsOf(up);
  return {
    ...(isPositive(frameRate) && { frameRate }),
    ...(typeof name === 'string' && isPositive(metres) && { unit: { name, metres } }),
    ...((axis === 0 || axis === 1 || axis === 2) && (sign === 1 || sign === -1) && { up: { axis, sign } }),
    ...(rootView && { rootView }),
    ...(isPositive(item) && Number.isInteger(item) && { item }),
    ...(links.length > 0 && { links }),
    ...(feet.length > 0 && { feet }),
  };
}
