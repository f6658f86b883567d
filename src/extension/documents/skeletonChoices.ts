import * as vscode from 'vscode';

const KEY_PREFIX = 'mocap.skeleton:';

interface StoredChoice {
  readonly version: 1;
  readonly skeleton: string;
}

/** The skeleton files that the user has picked, remembered per motion file. */
export class SkeletonChoices {
  constructor(private readonly state: vscode.Memento) {}

  get(motion: vscode.Uri): vscode.Uri | undefined {
    const stored = this.state.get<Partial<StoredChoice>>(KEY_PREFIX + motion.toString());
    return stored?.version === 1 && stored.skeleton ? vscode.Uri.parse(stored.skeleton) : undefined;
  }

  async set(motion: vscode.Uri, skeleton: vscode.Uri | undefined): Promise<void> {
    const stored: StoredChoice | undefined = skeleton && { version: 1, skeleton: skeleton.toString() };
    await this.state.update(KEY_PREFIX + motion.toString(), stored);
  }

  /** Every motion file that has a choice. It may be gone by now. */
  motions(): vscode.Uri[] {
    return this.state
      .keys()
      .filter((key) => key.startsWith(KEY_PREFIX))
      .map((key) => vscode.Uri.parse(key.slice(KEY_PREFIX.length)));
  }
}
