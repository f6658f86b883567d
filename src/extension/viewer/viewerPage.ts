import * as vscode from 'vscode';

const TITLES = {
  viewer: vscode.l10n.t('Mocap viewer'),
  library: vscode.l10n.t('Mocap library'),
  training: vscode.l10n.t('Mocap training'),
};

/** Loads one of our pages, which may run our one script and read nothing but the built files. */
export function loadViewerPage(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  page: keyof typeof TITLES = 'viewer',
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
