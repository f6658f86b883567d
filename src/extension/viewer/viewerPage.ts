import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { logFailure } from '../log';

const TITLES = {
  viewer: t`Mocap viewer`,
  library: t`Mocap library`,
  training: t`Mocap training`,
};

/** For the tab of a page that is no file's editor, which would have the icon of plain text. */
export function tabIcon(
  extensionUri: vscode.Uri,
  kind: 'motion' | 'markers' | 'network',
): vscode.WebviewPanel['iconPath'] {
  const file = (theme: string): vscode.Uri =>
    vscode.Uri.joinPath(extensionUri, 'media', 'files', `${kind}-${theme}.svg`);
  return { light: file('light'), dark: file('dark') };
}

/** Loads one of our pages, which may run our one script and read nothing but the built files. */
export function loadViewerPage(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  page: keyof typeof TITLES,
): void {
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const url = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const nonce = crypto.randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    `font-src ${webview.cspSource}`,
    `img-src ${webview.cspSource} data:`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  const { bundle } = vscode.l10n;
  // No string may end the element that holds them.
  const translations = JSON.stringify(bundle ?? {}).replaceAll('<', '\\u003c');
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
  webview.html = `<!DOCTYPE html>
<html lang="${bundle ? vscode.env.language : 'en'}">
  <head>
    <meta charset="UTF-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${TITLES[page]}</title>
    <link rel="stylesheet" href="${url('webview.css')}">
    <script type="application/json" id="translations">${translations}</script>
    <script defer nonce="${nonce}" src="${url('webview.js')}"></script>
  </head>
  <body data-page="${page}"></body>
</html>`;
}

/**
 * The host's end of a page. VS Code destroys a hidden page, so its owner holds what should be on screen, and
 * `sendEverything` is called whenever the page says `ready` or comes back having missed a message.
 */
export class Page<ToPage, FromPage extends { readonly type: string; readonly message?: string }> {
  private state: 'absent' | 'current' | 'behind' | 'closed' = 'absent';

  constructor(
    private readonly panel: vscode.WebviewPanel,
    extensionUri: vscode.Uri,
    private readonly name: keyof typeof TITLES,
    sendEverything: () => void,
  ) {
    const catchUp = (): void => {
      this.state = 'current';
      sendEverything();
    };
    this.onDidReceive(({ type, message }) => {
      if (type === 'ready') catchUp();
      if (type === 'failure') logFailure(`The ${name} page`, message);
    });
    panel.onDidChangeViewState(() => panel.visible && this.state === 'behind' && catchUp());
    panel.onDidDispose(() => (this.state = 'closed'));
    if (name !== 'viewer') panel.iconPath = tabIcon(extensionUri, name === 'training' ? 'network' : 'motion');
    loadViewerPage(panel.webview, extensionUri, name);
  }

  /** Whether it has been given every message so far. */
  get isCurrent(): boolean {
    return this.state === 'current';
  }

  get isVisible(): boolean {
    return this.state !== 'closed' && this.panel.visible;
  }

  /** A listener's fault is logged, and stops no other listener. */
  onDidReceive(listener: (message: FromPage) => unknown): vscode.Disposable {
    return this.panel.webview.onDidReceiveMessage(async (message: FromPage) => {
      try {
        await listener(message);
      } catch (error) {
        logFailure(`Answering the ${this.name} page's "${message.type}"`, error);
      }
    });
  }

  /** A message is built only if the page is there to take it. */
  send(build: () => ToPage): void {
    if (this.isCurrent && !this.panel.visible) this.state = 'behind';
    if (!this.isCurrent) return;
    this.panel.webview
      .postMessage(build())
      .then(undefined, (error) => logFailure(`Posting to the ${this.name} page`, error));
  }
}
