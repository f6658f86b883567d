// The extension's text features on the stand-in, and the editor's part: opening, typing and closing.
import { asfText } from '../../../scripts/samples/acclaimSample';
import { asfFormat } from '../../../src/core/formats/acclaim/asfFormat';
import { readText } from '../../../src/core/formats/text/readText';
import { factsOf } from '../../../src/extension/documents/clipFacts';
import { DocumentStore } from '../../../src/extension/documents/documentStore';
import { registerCodeActions } from '../../../src/extension/language/codeActions';
import { registerDiagnostics } from '../../../src/extension/language/diagnostics';
import { registerHover } from '../../../src/extension/language/hover';
import { registerNavigation } from '../../../src/extension/language/navigation';
import { registerOutline } from '../../../src/extension/language/outline';
import { registerRepairs } from '../../../src/extension/repairs/registerRepairs';
import { registerRows } from '../../../src/extension/rows/registerRows';
import { TextFeed } from '../../../src/extension/viewer/preview/textFeed';
import { ViewerSession } from '../../../src/extension/viewer/viewerSession';
import { emitter, EventEmitter, inert, Position, Range, Uri, window, workspace } from './vscodeStandIn';

export { emitter, Range, registered, token } from './vscodeStandIn';

const skeleton = { uri: new Uri('/walk.asf'), clip: readText(asfFormat, asfText()).clip };
const pairings = {
  of: async () => skeleton,
  motionsOf: async () => [window.activeTextEditor.document.uri],
  release() {},
  onDidChange: inert,
};
export const documents = new DocumentStore(pairings);
const language = {
  documents,
  pairings,
  factsOf: ({ model }) => factsOf(model.clip, {}),
  onDidChangeFacts: inert,
};
for (const register of [
  registerDiagnostics,
  registerOutline,
  registerHover,
  registerCodeActions,
  registerNavigation,
  registerRows,
  registerRepairs,
])
  register(language);

/** Lines are cut from one string on demand, so that the collector has none of the editor's to trace. */
export function createEditor(languageId: string, text: string) {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  const offsets = Uint32Array.from([...starts, text.length + 1]);
  const typed = new Map<number, string>();
  const document = {
    uri: new Uri(`/walk.${languageId}`),
    languageId,
    version: 1,
    isClosed: false,
    lineCount: starts.length,
    lineAt: (line: number) => ({ text: typed.get(line) ?? text.slice(offsets[line], offsets[line + 1] - 1) }),
  };
  const editor = {
    document,
    selection: undefined,
    visibleRanges: [],
    setDecorations: () => emitter('decorated').fire(),
    /** Puts the cursor on a line, at the top of a page of 60. */
    moveTo(line: number) {
      const active = new Position(line, 1);
      editor.selection = { active, start: active, end: active, isEmpty: true };
      editor.visibleRanges = [new Range(line, 0, line + 60, 0)];
    },
    open() {
      document.isClosed = false;
      workspace.textDocuments = [skeletonDocument, document];
      window.visibleTextEditors = [(window.activeTextEditor = editor)];
      emitter('onDidOpenTextDocument').fire(document);
    },
    close() {
      document.isClosed = true;
      emitter('onDidCloseTextDocument').fire(document);
    },
    /** Makes a line's last value NaN, without an event. */
    spoil: (line: number) => typed.set(line, document.lineAt(line).text.replace(/\S+$/, 'NaN')),
    /** Types at the end of a line. */
    type(line: number, added: string) {
      const before = document.lineAt(line).text;
      typed.set(line, before + added);
      document.version++;
      const range = new Range(line, before.length, line, before.length);
      emitter('onDidChangeTextDocument').fire({
        document,
        contentChanges: [{ range, rangeLength: 0, text: added }],
      });
    },
  };
  return editor;
}
const skeletonDocument = createEditor('asf', asfText()).document;

/** Opens a preview. `posed` resolves when the first message with frames leaves for the viewer. */
export function openPreview(uri: Uri): { posed: Promise<void>; dispose(): void } {
  const messages = new EventEmitter();
  let onPose: () => void;
  const posed = new Promise<void>((resolve) => (onPose = resolve));
  const webview = {
    onDidReceiveMessage: messages.event,
    asWebviewUri: (resource: Uri) => resource,
    postMessage: async ({ type, frames }) => type === 'clip' && frames && onPose(),
  };
  const panel = { visible: true, webview, onDidChangeViewState: inert, onDidDispose: inert };
  const overrides = { get: () => ({}), onDidChange: inert };
  const session = new ViewerSession(panel, { extensionUri: new Uri('/'), overrides }, inert);
  messages.fire({ type: 'ready' });
  const feed = new TextFeed(uri, documents, session, () => undefined);
  return { posed, dispose: () => [feed, session].forEach((part) => part.dispose()) };
}
