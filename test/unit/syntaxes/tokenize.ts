import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';

const require = createRequire(import.meta.url);
const projectFile = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const grammars: { scopeName: string; path: string }[] = JSON.parse(projectFile('package.json')).contributes
  .grammars;

const registry = new textmate.Registry({
  onigLib: oniguruma
    .loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')))
    .then(() => oniguruma),
  async loadGrammar(scopeName) {
    const { path } = grammars.find((grammar) => grammar.scopeName === scopeName)!;
    return textmate.parseRawGrammar(projectFile(path), path);
  },
});

/**
 * Tokenizes with the grammar that the manifest gives a language. Each token that has a scope
 * becomes its trimmed text and its innermost scope, without the language's suffix.
 */
export async function tokenize(language: string, text: string): Promise<[text: string, scope: string][]> {
  const grammar = (await registry.loadGrammar(`source.${language}`))!;
  const found: [string, string][] = [];
  let state = textmate.INITIAL;
  for (const line of text.split(/\r?\n/)) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const { startIndex, endIndex, scopes } of tokens) {
      const word = line.slice(startIndex, endIndex).trim();
      if (word && scopes.length > 1) found.push([word, scopes.at(-1)!.replace(`.${language}`, '')]);
    }
  }
  return found;
}

/** The text of each token whose scope starts with `scope`. */
export async function textsIn(scope: string, language: string, text: string): Promise<string[]> {
  const tokens = await tokenize(language, text);
  return tokens.filter((token) => token[1].startsWith(scope)).map((token) => token[0]);
}
