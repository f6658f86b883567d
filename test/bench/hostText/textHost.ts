// The extension's text features on the stand-in.
import { asfText } from '../../../scripts/samples/acclaimSample';
import { asfFormat } from '../../../src/core/formats/acclaim/asfFormat';
import { amc, asf } from '../../../src/core/formats/acclaim/format';
import { readText } from '../../../src/core/formats/text/readText';
import { placementOf } from '../../../src/extension/documents/clipPlacements';
import { DocumentStore } from '../../../src/extension/documents/documentStore';
import { start as startLanguage } from '../../../src/extension/language/startLanguage';
import { start as startOperations } from '../../../src/extension/operations/operationCommands';
import { OverrideStore } from '../../../src/extension/viewer/overrideStore';
import { TextFeed } from '../../../src/extension/viewer/preview/textFeed';
import { ViewerSession } from '../../../src/extension/viewer/viewerSession';
import { createMemento } from '../../unit/viewerHost/fakeVscode';
import { EventEmitter, inert, Uri, window } from './vscodeStandIn';

export { createEditor } from './standInEditor';
export { emitter, Range, token } from './vscodeStandIn';

const skeleton = { uri: new Uri('/walk.asf'), format: asf, clip: readText(asfFormat, asfText()).clip };
const pairings = {
  of: async () => skeleton,
  motionsOf: async () => [{ uri: window.activeTextEditor.document.uri, format: amc }],
  release() {},
  onDidChange: inert,
};
export const documents = new DocumentStore(pairings);
export const overrides = new OverrideStore(createMemento());
const factsOf = ({ model, document }) => placementOf(model.clip, overrides.get(document.uri));
const language = startLanguage({ documents, pairings, overrides, factsOf });
/** The methods of every provider, and the commands by id. */
export const registered = {
  ...language,
  ...startOperations({ documents, pairings, overrides, viewers: {} }),
};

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
  const closing = new EventEmitter();
  const panel = { visible: true, webview, onDidChangeViewState: inert, onDidDispose: closing.event };
  const session = new ViewerSession(panel, { extensionUri: new Uri('/'), overrides }, inert);
  messages.fire({ type: 'ready' });
  const feed = new TextFeed(uri, documents, session, () => undefined);
  closing.event(() => feed.dispose());
  return { posed, dispose: () => closing.fire(undefined) };
}
