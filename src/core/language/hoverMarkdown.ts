import type { HoverCard } from './hover';

/** For text within a line: no emphasis, link, HTML, entity, table cell or bare address survives. */
function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|~&$:@]|(?<=www)\./gi, '\\$&');
}

export function hoverMarkdown({ title, subtitle, rows }: HoverCard): string {
  const heading = `**${escapeMarkdown(title)}**${subtitle ? ` · ${escapeMarkdown(subtitle)}` : ''}`;
  const table = rows.map(([label, value]) => `| ${label}&emsp; | ${escapeMarkdown(value)} |`);
  return [heading, '', '| | |', '|:--|:--|', ...table].join('\n');
}
