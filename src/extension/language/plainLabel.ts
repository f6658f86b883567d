/** Status bar items and quick picks draw `$(name)` as an icon unless a backslash leads it. */
export function plainLabel(text: string): string {
  return text.replace(/\$\([A-Za-z0-9-]+(?:~[A-Za-z]+)?\)/g, '\\$&');
}
