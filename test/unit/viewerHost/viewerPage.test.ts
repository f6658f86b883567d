import { expect, it, vi } from 'vitest';
import { loadViewerPage } from '../../../src/extension/viewer/viewerPage';
import { l10n, Uri } from './fakeVscode';

vi.mock('vscode', () => import('./fakeVscode'));

function load(page) {
  const webview = { cspSource: 'https://resources.test', asWebviewUri: (uri) => uri };
  loadViewerPage(webview, Uri.parse('file:///extension'), page);
  return { ...webview, nonce: /<script defer nonce="([\w-]{32,})"/.exec(webview.html)[1] };
}

it.each(['viewer', 'library'])('lets the %s run one script, and load nothing but the built files', (page) => {
  const { html, options, nonce } = load(page);
  expect(/"Content-Security-Policy" content="(.*)"/.exec(html)[1].split('; ')).toEqual([
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    'style-src https://resources.test',
    'font-src https://resources.test',
    'img-src https://resources.test data:',
    "base-uri 'none'",
    "form-action 'none'",
  ]);
  expect(html.match(/<script(?! type="application\/json")/g)).toHaveLength(1);
  expect(load(page).nonce).not.toBe(nonce);
  expect(options.localResourceRoots.map(String)).toEqual(['file:///extension/dist']);
  expect(options.enableCommandUris).toBeUndefined();
});

it("hands the page the editor's language, and its strings as text", () => {
  expect(load('viewer').html).toContain('<html lang="en">');
  l10n.bundle = { Play: '播放</script><!--' };
  const { html } = load('viewer');
  l10n.bundle = undefined;
  expect(html).toContain('<html lang="zh-cn">');
  expect(JSON.parse(/id="translations">(.*?)<\/script>/.exec(html)[1])).toEqual({
    Play: '播放</script><!--',
  });
});
