// What cmd.exe and PowerShell leave to the program, and the names that Windows cannot take.
import { win32 } from 'node:path';
import type { FileAccess } from '../platform/fileAccess';
import { isHiddenName } from '../platform/walkFolder';
import { CommandError, EXIT } from './exit';

const WILDCARD = /[*?]/;
const DEVICE = /^(con|prn|aux|nul|(com|lpt)[1-9]) *(\.|$)/i;

/**
 * In `"my takes\"` the backslash escapes the quote, so the argument arrives with a quote for it, and with the rest
 * of the line. Windows PowerShell passes a folder that way after Tab has completed its name.
 */
export function mendQuote(argument: string, isFolder: (path: string) => boolean): string {
  const [, path, rest] = /^([^"]+)"( [^]*)?$/.exec(argument) ?? [];
  if (!path || !(path.includes('\\') || isFolder(path))) return argument;
  if (!rest) return `${path}\\`;
  throw new CommandError(
    `the backslash that ends "${path}\\" hides its closing quote; leave it out`,
    EXIT.usage,
  );
}

function matcherOf(pattern: string): RegExp {
  const source = pattern
    .replace(/[$()+.[\]^{|}]/g, '\\$&')
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*');
  return new RegExp(`^${source}$`, 'iu');
}

/**
 * The paths that `*` and `?` stand for, in name order and in any case. Brackets are plain characters on Windows.
 * As in a POSIX shell, names that start with a dot are passed over, and a pattern without a match stays as it is.
 */
export async function expandWildcards(
  path: string,
  files: Pick<FileAccess<string>, 'list'>,
): Promise<string[]> {
  const [, root, below] = /^([\\/]{2}\?[\\/])?([^]*)$/.exec(path) ?? [];
  const wildcardAt = below.search(WILDCARD);
  if (wildcardAt < 0) return [path];
  const start = below.slice(0, wildcardAt).search(/[^\\/:]*$/);
  const names = below
    .slice(start)
    .split(/[\\/]+/)
    .filter(Boolean);
  let found = [(root ?? '') + below.slice(0, start)];
  for (const [index, pattern] of names.entries()) {
    const matcher = matcherOf(pattern);
    const isLast = index === names.length - 1;
    const matchesIn = async (folder: string): Promise<string[]> =>
      (await files.list(folder || '.').catch(() => []))
        .filter(({ name, isFolder }) => (isLast || isFolder) && matcher.test(name))
        .filter(({ name }) => !isHiddenName(name) || isHiddenName(pattern))
        .map(({ name }) => folder + name + (isLast ? '' : win32.sep))
        .sort();
    found = (await Promise.all(found.map(matchesIn))).flat();
  }
  return found.length > 0 ? found : [path];
}

/** Node would write `CON.json`, which Explorer may be unable to delete, and take `a:b.json` for a stream inside `a`. */
export function refuseWindowsName(output: string): void {
  const name = win32.basename(output);
  const character = /[<>:"|?*]/.exec(name)?.[0];
  const reason = character
    ? `Windows allows no ${character} in a name`
    : DEVICE.test(name) && 'Windows keeps that name for a device';
  if (reason) throw new CommandError(`cannot write ${output}: ${reason}`, EXIT.usage);
}
