import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { DOC_PAGES, pageText } from '../../support/docPages';

const prose = (page) => pageText(page).replace(/```.*?```/gs, '');
const anchorsOf = (page) =>
  Array.from(prose(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const links = DOC_PAGES.flatMap((page) =>
  Array.from(
    prose(page)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g),
    ([, path, anchor]) => ({
      page,
      target: path ? posix.join(posix.dirname(page), path) : page,
      anchor,
    }),
  ),
);

test('each link leads to a file, and to a heading in it', () => {
  expect(links.length).toBeGreaterThan(100);
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  const listed = links.filter(({ page }) => page === 'README.md').map(({ target }) => target);
  expect(DOC_PAGES.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual([]);
});

test('each source file that a page names exists', () => {
  const files = ['src', 'webview', 'scripts', 'test'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((path) => `/${folder}/${path}`.replaceAll('\\', '/')),
  );
  const named = DOC_PAGES.flatMap((page) => prose(page).match(/(?<=`)[a-z][\w/.]*\.ts(?=`)/g) ?? []);
  expect(named.length).toBeGreaterThan(10);
  // A path with a capital word, as in `features/NAME/index.ts`, is a pattern.
  const paths = named.filter((path) => !/\/[A-Z]+\//.test(path));
  expect(paths.filter((path) => !files.some((file) => file.endsWith(`/${path}`)))).toEqual([]);
});
