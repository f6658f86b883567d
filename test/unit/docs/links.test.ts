import { existsSync } from 'node:fs';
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
