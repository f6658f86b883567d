import * as vscode from 'vscode';
import { t } from '@vscode/l10n';
import type { VideoToHost, WireVideo } from '../../protocol/video';
import { findOrBrowse, inBothCases, pickFile, plainLabel } from '../dialogs';
import { fileNameOf, isSameUri, namesBeside, siblingOf } from '../documents/uris';
import { watchFile } from '../files/fileStats';
import { diskOf } from '../files/uriFiles';
import { logFailure } from '../log';
import { perViewer } from '../viewer/openViewers';
import type { ViewerContext } from '../viewer/viewerContext';
import type { ViewerSession } from '../viewer/viewerSession';
import { isVideoName, VIDEO_EXTENSIONS, VideoChoices, videosOf } from './videoChoices';

interface Served extends Omit<WireVideo, 'offsetSeconds'> {
  readonly trial: vscode.Uri;
  readonly uri: vscode.Uri;
  /** Off the host's disk a file can just be read whole. */
  whole?: Thenable<Uint8Array>;
}

/** The chosen video if it is still there, or else the first with the trial's name. */
async function findVideo(trial: vscode.Uri, chosen: string | undefined): Promise<Served | undefined> {
  const named = videosOf(fileNameOf(trial), await namesBeside(trial)).map((name) => siblingOf(trial, name));
  for (const uri of chosen ? [vscode.Uri.parse(chosen), ...named] : named) {
    const stats = await vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
    if (!stats || !(stats.type & vscode.FileType.File)) continue;
    const id = `${trial.toString()} ${uri.toString()} ${stats.size} ${stats.mtime}`;
    return { id, trial, uri, title: fileNameOf(uri), byteCount: stats.size };
  }
  return undefined;
}

async function readRange(video: Served, start: number, count: number): Promise<Uint8Array> {
  const disk = diskOf(video.uri);
  if (disk) return disk.readRange(video.uri.fsPath, start, count);
  const whole = await (video.whole ??= vscode.workspace.fs.readFile(video.uri));
  return new Uint8Array(whole.subarray(start, start + count));
}

async function pickVideo(trial: vscode.Uri): Promise<vscode.Uri | 'automatic' | undefined> {
  const names = await namesBeside(trial);
  const ordered = new Set([...videosOf(fileNameOf(trial), names), ...names.filter(isVideoName).sort()]);
  const files = [...ordered].map((name) => ({ label: plainLabel(name), value: siblingOf(trial, name) }));
  const filters = { [t`Video`]: inBothCases(VIDEO_EXTENSIONS) };
  const question = { title: t`Video for ${fileNameOf(trial)}`, near: trial, filters };
  return pickFile(question, [...files, ...findOrBrowse()]);
}

/** Serves one viewer the video of its trial. */
class TrialVideo {
  private served?: Served;
  private watcher?: vscode.Disposable;
  private searchCount = 0;

  constructor(
    private readonly session: ViewerSession,
    private readonly choices: VideoChoices,
  ) {
    session.panel.onDidDispose(() => {
      this.searchCount++;
      this.watcher?.dispose();
    });
  }

  async receive(message: VideoToHost): Promise<void> {
    if (message.type === 'needVideo') return this.send();
    if (message.type === 'chooseVideo') return this.choose();
    const video = this.served?.id === message.id ? this.served : undefined;
    if (message.type === 'videoOffset') return video && this.setOffset(video, message.seconds);
    const { request, start, count } = message;
    const reading = video && readRange(video, start, count);
    const bytes = await reading?.catch((error: unknown) => void logFailure('Reading a video', error));
    this.session.send(() => ({ type: 'videoBytes', request, bytes }));
  }

  private setOffset({ trial, uri }: Served, seconds: number): Promise<void> {
    const { chosen, offsets } = this.choices.get(trial.toString());
    return this.choices.set(trial.toString(), { chosen, offsets: { ...offsets, [uri.toString()]: seconds } });
  }

  private async choose(): Promise<void> {
    const trial = this.session.content?.uri;
    const picked = trial && (await pickVideo(trial));
    if (!picked) return;
    const chosen = picked === 'automatic' ? undefined : picked.toString();
    await this.choices.set(trial.toString(), { ...this.choices.get(trial.toString()), chosen });
    await this.send(isSameUri(trial, this.session.content?.uri));
  }

  private async send(reveal = false): Promise<void> {
    const trial = this.session.content?.uri;
    if (!trial) return;
    const source = trial.toString();
    const search = ++this.searchCount;
    const found = await findVideo(trial, this.choices.get(source).chosen);
    if (search !== this.searchCount) return;
    if (found?.id !== this.served?.id) {
      this.served = found;
      this.watcher?.dispose();
      this.watcher = found && watchFile(found.uri, () => void this.send());
    }
    const video = found && {
      id: found.id,
      title: found.title,
      byteCount: found.byteCount,
      offsetSeconds: this.choices.get(source).offsets[found.uri.toString()] ?? 0,
    };
    this.session.send(() => ({ type: 'video', source, video, reveal }));
  }
}

export function serveVideos({ viewers, extension }: ViewerContext): vscode.Disposable {
  const choices = new VideoChoices(extension.workspaceState);
  const videoOf = perViewer((session) => new TrialVideo(session, choices));
  return viewers.onDidReceive((message, session) => {
    const { type } = message;
    if (type !== 'needVideo' && type !== 'chooseVideo' && type !== 'videoOffset' && type !== 'needVideoBytes')
      return undefined;
    return videoOf(session).receive(message);
  });
}
