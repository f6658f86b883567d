import * as vscode from 'vscode';
import type { Stores } from '../../core/formats/format';
import type { FactName } from '../../core/model/change';
import type { Overrides } from '../../core/model/clipBase';
import { spreadIndices } from '../../core/model/frames';
import { digestOf } from '../../platform/digest';
import { logFailure } from '../log';
import type { OverrideStore } from '../viewer/overrideStore';

type SetFacts = Pick<Overrides, FactName>;

/**
 * What the facts that the user has `set` become by an operation that changes the one with this `name`. Undefined
 * forgets one, and one that stays true is left out.
 */
export function factsAfter(
  set: SetFacts,
  name: FactName | undefined,
  result: SetFacts,
  stores: Stores,
): SetFacts {
  if (name !== 'frameRate') return name && set[name] ? { [name]: result[name] } : {};
  if (!stores.rate) return { frameRate: result.frameRate };
  return set.frameRate === undefined ? {} : { frameRate: undefined };
}

/** One side of a repair: what identifies the text, and the facts that hold for it. */
interface Side {
  readonly changedLine: number;
  readonly fingerprint: string;
  readonly facts: SetFacts;
}

/** A repair, or with its sides exchanged, the undoing of one. */
interface Move {
  readonly from: Side;
  readonly to: Side;
}

const reversed = ({ from, to }: Move): Move => ({ from: to, to: from });

/**
 * Keeps the user's facts about a file in step with its text, through repairs, undo, redo and changes that are
 * discarded. VS Code does not say which step an undo took back, so the text is recognised.
 */
export class FactHistory {
  private static readonly ofDocument = new WeakMap<vscode.TextDocument, FactHistory>();
  private readonly undoable: Move[] = [];
  private readonly redoable: Move[] = [];
  private readonly unsaved: Move[] = [];
  /** Set while the latest change is a revert, or the undoing of one: how it is taken back, and what it discarded. */
  private revert?: { readonly takenBackBy: vscode.TextDocumentChangeReason; readonly moves: Move[] };

  /** The history lasts until the document closes. */
  static of(document: vscode.TextDocument, overrides: OverrideStore): FactHistory {
    const history = this.ofDocument.get(document) ?? new FactHistory(document, overrides);
    this.ofDocument.set(document, history);
    return history;
  }

  private constructor(
    private readonly document: vscode.TextDocument,
    private readonly overrides: OverrideStore,
  ) {
    const { workspace } = vscode;
    const subscriptions = vscode.Disposable.from(
      workspace.onDidChangeTextDocument((event) => event.document === document && this.follow(event)),
      workspace.onDidSaveTextDocument((saved) => saved === document && this.unsaved.splice(0)),
      workspace.onDidCloseTextDocument((closed) => {
        // A change of language is announced as a closing too.
        if (closed !== document || !closed.isClosed) return;
        this.discard();
        subscriptions.dispose();
      }),
    );
  }

  /** Applies a repair's edit and, if the editor takes it, the facts that hold after it. */
  async apply(edit: vscode.WorkspaceEdit, changedLine: number, facts: SetFacts): Promise<boolean> {
    const set = this.overrides.get(this.document.uri);
    const names = Object.keys(facts) as (keyof SetFacts)[];
    const from = this.sideWith(changedLine, Object.fromEntries(names.map((name) => [name, set[name]])));
    if (!(await vscode.workspace.applyEdit(edit))) return false;
    this.redoable.length = 0;
    this.make({ from, to: this.sideWith(changedLine, facts) }, this.undoable);
    return true;
  }

  private sideWith(changedLine: number, facts: SetFacts): Side {
    return { changedLine, fingerprint: fingerprintOf(this.document, changedLine), facts };
  }

  private follow({ document, reason, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (contentChanges.length === 0) return;
    const { Undo, Redo } = vscode.TextDocumentChangeReason;
    const { revert } = this;
    this.revert = undefined;
    if (reason === Undo && revert?.takenBackBy === Undo) {
      revert.moves.forEach((move) => this.make(move));
      this.revert = { takenBackBy: Redo, moves: revert.moves };
    } else if (reason === undefined ? !document.isDirty : reason === revert?.takenBackBy) {
      // A change that leaves the document clean is its text, read from disk again.
      const moves = this.discard();
      if (moves.length > 0) this.revert = { takenBackBy: Undo, moves };
    } else if (reason === Undo) this.step(this.undoable, this.redoable);
    else if (reason === Redo) this.step(this.redoable, this.undoable);
  }

  /** Takes back the latest move of `source`, if the text is now the one that it started from. */
  private step(source: Move[], target: Move[]): void {
    const last = source.at(-1);
    if (!last || last.from.fingerprint !== fingerprintOf(this.document, last.from.changedLine)) return;
    source.pop();
    this.make(reversed(last), target);
  }

  private make(move: Move, stack?: Move[]): void {
    stack?.push(move);
    this.unsaved.push(move);
    this.change(move);
  }

  private discard(): Move[] {
    const moves = this.unsaved.splice(0);
    for (const move of [...moves].reverse()) this.change(reversed(move));
    return moves;
  }

  /** A fact that the user has set anew in the meantime stays. */
  private change({ from, to }: Move): void {
    const { uri } = this.document;
    const set = this.overrides.get(uri);
    const names = Object.keys(from.facts) as (keyof SetFacts)[];
    if (names.some((name) => !isSameFact(set[name], from.facts[name]))) return;
    this.overrides
      .set(uri, { ...set, ...to.facts })
      .catch((error: unknown) => logFailure('Remembering a repaired fact', error));
  }
}

function isSameFact(a: SetFacts[keyof SetFacts], b: SetFacts[keyof SetFacts]): boolean {
  const fields = ['metres', 'axis', 'sign'];
  return JSON.stringify(a, fields) === JSON.stringify(b, fields);
}

const SAMPLED_LINES = 1000;
const SAMPLED_CHARACTERS = 100;

/**
 * Tells the text before a repair from the texts after it. It is taken within a change event, which cannot
 * pause, so it covers the length, a line that the repair changes, and the starts of lines spread over the rest.
 */
function fingerprintOf(document: vscode.TextDocument, changedLine: number): string {
  const { lineCount } = document;
  const parts = [
    lineCount,
    document.offsetAt(new vscode.Position(lineCount, 0)),
    document.lineAt(Math.min(changedLine, lineCount - 1)).text,
    ...spreadIndices(lineCount, SAMPLED_LINES).map((line) =>
      document.lineAt(line).text.slice(0, SAMPLED_CHARACTERS),
    ),
  ];
  return digestOf(new TextEncoder().encode(parts.join('\n')));
}
