import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { SKELETON_OUTPUT, stemOf } from '../../core/formats';
import { clipOf, sampleClip } from '../../core/pfnn/character/character';
import type { Model } from '../../core/pfnn/model';
import { decodeModel } from '../../core/pfnn/modelFile';
import { encodeOnnx } from '../../core/pfnn/onnx';
import { reasonOf } from '../../platform/reasonOf';
import type { ToHost, ToViewer } from '../../protocol';
import { fileNameOf, siblingOf } from '../documents/uris';
import { saveTo, shareSource } from '../export/converter';
import { isFileNotFound, typeOf, watchFile } from '../files/fileStats';
import { writeWholeFile } from '../files/writeWholeFile';
import { saveAsked } from '../saveAsked';
import type { ViewerContext } from '../viewer/viewerContext';
import { ViewerSession } from '../viewer/viewerSession';

/** A model file in the viewer, which runs it. The host reads the file and saves what comes of it. */
class ModelEditor {
  private readonly session: ViewerSession;
  private model?: Model;
  private readings = 0;

  constructor(
    private readonly uri: vscode.Uri,
    panel: vscode.WebviewPanel,
    context: ViewerContext,
  ) {
    this.session = new ViewerSession(panel, context, { act: () => this.load() });
    this.session.page.onDidReceive((message) => this.receive(message));
    // A page that is kept while hidden cannot tell that it is.
    panel.onDidChangeViewState(() =>
      panel.webview.postMessage({ type: 'hidden', hidden: !panel.visible } satisfies ToViewer),
    );
    const watcher = watchFile(uri, () => void this.load());
    panel.onDidDispose(() => watcher.dispose());
    this.session.showLoading(uri);
    void this.load();
  }

  private async load(): Promise<void> {
    const { uri, session } = this;
    const reading = ++this.readings;
    try {
      // A `Buffer` would travel as a list of numbers.
      const bytes = new Uint8Array(await vscode.workspace.fs.readFile(uri));
      if (reading !== this.readings) return;
      this.model = decodeModel(bytes);
      session.show({ uri, clip: sampleClip(this.model), problems: [], model: bytes });
    } catch (error) {
      if (reading !== this.readings) return;
      this.model = undefined;
      session.showNotice(uri, {
        title: t`${fileNameOf(uri)} could not be opened`,
        message: isFileNotFound(error) ? t`The file is no longer there.` : reasonOf(error),
        action: { label: t`Try Again`, action: 'reload' },
      });
    }
  }

  private async receive(message: ToHost): Promise<void> {
    const { model } = this;
    if (message.type === 'recording') await this.saveRecording(message);
    if (message.type !== 'exportOnnx' || !model) return;
    const saving = { noun: t`network`, suggested: this.beside('.onnx'), filters: { ONNX: ['onnx'] } };
    await saveAsked(saving, (target) => writeWholeFile(target, encodeOnnx(model), [this.uri]));
  }

  private async saveRecording({ body, values }: Extract<ToHost, { type: 'recording' }>): Promise<void> {
    const [extension] = SKELETON_OUTPUT.extensions;
    const source = await shareSource({ name: fileNameOf(this.uri), clip: clipOf(body, values) });
    let take = 1;
    while (await typeOf(this.beside(`-take${take}${extension}`))) take++;
    const suggested = this.beside(`-take${take}${extension}`);
    const filters = { [SKELETON_OUTPUT.label]: [extension.slice(1)] };
    await saveAsked({ noun: t`recording`, suggested, filters }, (uri) =>
      saveTo(uri, { source, inputs: [this.uri], name: stemOf(fileNameOf(uri)) + extension }),
    );
  }

  private beside(ending: string): vscode.Uri {
    return siblingOf(this.uri, stemOf(fileNameOf(this.uri)) + ending);
  }
}

export function start(context: ViewerContext): {
  showFile(uri: vscode.Uri, panel: vscode.WebviewPanel): void;
} {
  return { showFile: (uri, panel) => void new ModelEditor(uri, panel, context) };
}
