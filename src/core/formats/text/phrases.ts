const LONGEST_QUOTE = 40;
const LONGEST_LIST = 6;

/** Text from a file, cut to a length that suits a message. */
export function quoted(text: string): string {
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${shown.replace(/\p{Cc}/gu, ' ')}"`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function listed(items: readonly string[]): string {
  const more = items.length - LONGEST_LIST;
  return items.slice(0, LONGEST_LIST).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
