// The editor's part: opening, typing and closing.
import { asfText } from '../../../scripts/samples/acclaimSample';
import { emitter, Position, Range, Uri, window, workspace } from './vscodeStandIn';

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
    offsetAt: ({ line }: Position) => offsets[line],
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
    /** Replaces a line, without an event. */
    replace: (line: number, content: string) => typed.set(line, content),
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
