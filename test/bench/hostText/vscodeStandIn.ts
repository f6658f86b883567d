// As much of the `vscode` module as the text features and the viewers need. It does no work of its own, so what is timed is ours.
import { readFile, stat } from 'node:fs/promises';
import { posix } from 'node:path';

/** Takes any call, and has any property. It stands for enums, status items, decorations and the like. */
const inert = new Proxy(function () {}, {
  get: (_, key) => (key === 'then' ? undefined : key === Symbol.toPrimitive ? () => '' : inert),
  set: () => true,
  apply: () => inert,
});
class Plain {
  parts: unknown[];
  constructor(...parts: unknown[]) {
    this.parts = parts;
  }
}
export {
  inert,
  inert as CompletionItemKind,
  inert as DecorationRangeBehavior,
  inert as DiagnosticSeverity,
  inert as FileType,
  inert as ProgressLocation,
  inert as StatusBarAlignment,
  inert as SymbolKind,
  inert as ViewColumn,
  inert as env,
  Plain as CodeAction,
  Plain as Diagnostic,
  Plain as DiagnosticRelatedInformation,
  Plain as DocumentSymbol,
  Plain as FoldingRange,
  Plain as Hover,
  Plain as InlayHint,
  Plain as Location,
  Plain as MarkdownString,
  Plain as RelativePattern,
  Plain as TabInputCustom,
  Plain as TabInputText,
  Plain as ThemeColor,
};
export const CodeActionKind = { QuickFix: 'quickfix', SourceFixAll: { append: () => 'source.fixAll.mocap' } };
export const TextDocumentChangeReason = { Undo: 1, Redo: 2 };
export const CodeActionTriggerKind = { Invoke: 1, Automatic: 2 };
export const l10n = {};
export class CancellationError extends Error {}

export class Position {
  constructor(
    readonly line: number,
    readonly character: number,
  ) {}
}

export class Range {
  start: Position;
  end: Position;
  constructor(startLine: number, startCharacter: number, endLine: number, endCharacter: number) {
    this.start = new Position(startLine, startCharacter);
    this.end = new Position(endLine, endCharacter);
  }
}

export class WorkspaceEdit {
  edits: unknown[] = [];
  replace(uri: Uri, range: Range, text: string): void {
    this.edits.push({ uri, range, text });
  }
}

export class Uri {
  scheme = 'file';
  constructor(readonly path: string) {}
  static parse = (text: string): Uri => new Uri(text);
  static file = (path: string): Uri => new Uri(path);
  static joinPath = (base: Uri, ...parts: string[]): Uri => new Uri(posix.join(base.path, ...parts));
  with = ({ path = this.path }): Uri => new Uri(path);
  get fsPath(): string {
    return this.path;
  }
  toString = (): string => `file://${this.path}`;
}

export class Disposable {
  constructor(readonly dispose: () => unknown) {}
  static from = (...all: Disposable[]): Disposable =>
    new Disposable(() => all.forEach((one) => one.dispose()));
}

export class EventEmitter {
  listeners = new Set<(event: unknown) => unknown>();
  event = (listener: (event: unknown) => unknown): Disposable => {
    this.listeners.add(listener);
    return new Disposable(() => this.listeners.delete(listener));
  };
  fire = (event?: unknown): void => [...this.listeners].forEach((listener) => listener(event));
  dispose = (): void => this.listeners.clear();
}

const emitters: Record<string, EventEmitter> = {};
export const emitter = (name: string): EventEmitter => (emitters[name] ??= new EventEmitter());
/** The methods of every provider, the commands by id, and the custom editors by type. */
export const registered = {};

function namespace<Known extends object>(known: Known): Known {
  return new Proxy(known, {
    get(_, key: string) {
      if (key in known) return known[key];
      if (key.startsWith('onDid')) return emitter(key).event;
      if (!key.endsWith('Provider')) return inert;
      return (selector: unknown, provider: object) =>
        Object.assign(
          registered,
          typeof selector === 'string' ? { [selector]: provider } : { ...provider, ...registered },
        ) && inert;
    },
  });
}

/** Its page starts a moment after it is given, and what is posted to it fires `posted`. */
export function createPanel(): object {
  const messages = new EventEmitter();
  const webview = {
    onDidReceiveMessage: messages.event,
    asWebviewUri: (resource: Uri) => resource,
    postMessage: async (message: unknown) => emitter('posted').fire(message),
    set html(_page: string) {
      setTimeout(() => messages.fire({ type: 'ready' }));
    },
  };
  return { visible: true, webview, onDidChangeViewState: inert, onDidDispose: inert };
}

export const token = { isCancellationRequested: false, onCancellationRequested: () => inert };
export class CancellationTokenSource {
  token = token;
  cancel = inert;
  dispose = inert;
}
export const extensions = namespace({});
export const languages = namespace({});
export const lm = namespace({});
export const commands = namespace({
  registerCommand: (id: string, run: unknown) => Object.assign(registered, { [id]: run }) && inert,
});
export const workspace = namespace({
  textDocuments: [],
  fs: {
    stat: ({ path }: Uri) => stat(path).catch(() => ({ size: 0 })),
    readFile: ({ path }: Uri) => readFile(path),
    isWritableFileSystem: () => true,
  },
  getConfiguration: () => ({ get: (_key: string, fallback: unknown) => fallback }),
  openTextDocument: async (uri: Uri) => workspace.textDocuments.find((document) => document.uri === uri),
  applyEdit: async () => true,
});
export const window = namespace({
  createWebviewPanel: createPanel,
  showQuickPick: async () => undefined,
  showOpenDialog: async () => undefined,
  activeTextEditor: undefined,
  visibleTextEditors: [],
  tabGroups: namespace({ all: [], activeTabGroup: {} }),
  withProgress: (_options: unknown, work: (progress: unknown, token: unknown) => unknown) =>
    work(inert, token),
  createOutputChannel: () => ({
    error(...parts: unknown[]) {
      console.error(...parts);
      process.exitCode = 1;
    },
  }),
});
