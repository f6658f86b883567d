import { nameList } from '../text/phrases';

/** The notes of many files, each said once. */
export class GroupedNotes {
  private readonly files = new Map<string, string[]>();

  add(file: string, note: string): void {
    const files = this.files.get(note) ?? [];
    this.files.set(note, files);
    files.push(file);
  }

  /** A line for each note, after the first few files that it is about. */
  lines(): string[] {
    return [...this.files].map(([note, files]) => `${nameList(files)}: ${note}`);
  }
}
