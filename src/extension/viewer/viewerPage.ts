import * as vscode from 'vscode';

const TITLES = { viewer: 'Mocap viewer', library: 'Mocap library', training: 'Mocap training' };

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
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="UTF-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${TITLES[page]}</title>
    <link rel="stylesheet" href="${url('webview.css')}">
    <script defer nonce="${nonce}" src="${url('webview.js')}"></script>
  </head>
  <body data-page="${page}"></body>
</html>`;
}
