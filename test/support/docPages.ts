import { readdirSync, readFileSync } from 'node:fs';

export const DOC_PAGES = [
  'README.md',
  'samples/README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const pageText = (path: string): string => readFileSync(path, 'utf8');

/** The cells of each table row that starts with code, without the backticks around a cell. */
export function codeRows(text: string): string[][] {
  return Array.from(text.matchAll(/^\| (`.*) \|$/gm), ([, row]) =>
    row.split(' | ').map((cell) => cell.trim().replace(/^`([^`]*)`$/, '$1')),
  );
}

/** The `mocap` command lines in a page's code blocks or in help, without their comments. */
export function commandLines(text: string): string[] {
  return Array.from(text.matchAll(/^ *(mocap [a-z][^#\n]*)/gm), ([, line]) => line.trim());
}
