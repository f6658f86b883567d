// Finds the strings that the source gives to `t` of @vscode/l10n.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { projectRoot } from './project.mjs';

const isTranslator = (node) => node.getText() === 't';

/** As @vscode/l10n makes it: a template's values become `{0}`, `{1}` and so on. Undefined if it is computed. */
function keyOf(message) {
  if (ts.isStringLiteralLike(message)) return message.text;
  if (!ts.isTemplateExpression(message) || !ts.isTaggedTemplateExpression(message.parent)) return undefined;
  const rest = message.templateSpans.map(({ literal }, index) => `{${index}}${literal.text}`);
  return message.head.text + rest.join('');
}

function messageOf(node) {
  if (ts.isTaggedTemplateExpression(node) && isTranslator(node.tag)) return node.template;
  return ts.isCallExpression(node) && isTranslator(node.expression) ? node.arguments[0] : undefined;
}

function stringsIn(path) {
  const text = readFileSync(join(projectRoot, path), 'utf8');
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const found = [];
  const visit = (node) => {
    const message = messageOf(node);
    if (message) {
      const place = `${path}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
      found.push({ key: keyOf(message), place, runsOnLoad: !ts.findAncestor(node, ts.isFunctionLike) });
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}

/** @returns {{ key?: string, place: string, runsOnLoad: boolean }[]} */
export function sourceStrings() {
  return ['src', 'webview']
    .flatMap((folder) =>
      readdirSync(join(projectRoot, folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .filter((path) => path.endsWith('.ts'))
    .map((path) => path.replaceAll('\\', '/'))
    .sort()
    .flatMap(stringsIn);
}
