import * as vscode from 'vscode';
import type { ViewerContext } from '../viewer/viewerContext';

/** Training, and the editor for its models. Their code is loaded when first used. */
export function registerPfnn(context: ViewerContext): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    async resolveCustomEditor({ uri }, panel, token) {
      const { ModelEditor } = await import('./modelEditor');
      if (!token.isCancellationRequested) new ModelEditor(uri, panel, context);
    },
  };
  return vscode.Disposable.from(
    // The page holds the character and its recording, so it is kept while hidden.
    vscode.window.registerCustomEditorProvider('mocap.model', provider, {
      supportsMultipleEditorsPerDocument: true,
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.commands.registerCommand('mocap.train', async (...given: unknown[]) =>
      (await import('./trainCommand')).trainCommand(context, given),
    ),
  );
}
