import * as vscode from 'vscode';
import { Refusal } from '../../core/model/refusal';
import { pick } from '../dialogs';
import { offerToReopen } from '../documents/undecodedBytes';
import type { LanguageContext } from '../language/languageContext';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import { CHANNEL_COMMANDS } from './channelCommands';
import { fieldsOf } from './commandArguments';
import type { RepairCommand } from './repairCommand';
import type { RepairId } from './repairIds';
import { EncodingRefused, type RepairOutcome, runRepair } from './runRepair';
import { SPACE_COMMANDS } from './spaceCommands';
import { TIME_COMMANDS } from './timeCommands';

const COMMANDS = [...TIME_COMMANDS, ...SPACE_COMMANDS, ...CHANNEL_COMMANDS];
const NO_FILE = vscode.l10n.t('Open a BVH, AMC or exponential-map file to repair it.');

/** A menu passes the file itself; other callers may name it in `uri`. */
async function documentOf(argument: unknown): Promise<vscode.TextDocument> {
  const uri = argument instanceof vscode.Uri ? argument : fieldsOf(argument).uri;
  if (uri instanceof vscode.Uri) return vscode.workspace.openTextDocument(uri);
  if (typeof uri === 'string') return vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  if (uri !== undefined)
    throw new Refusal('operation', vscode.l10n.t('Expected the argument "uri" to be a URI.'));
  const document = vscode.window.activeTextEditor?.document;
  if (!document) throw new Refusal('operation', NO_FILE);
  return document;
}

function pickCommand({ languageId }: vscode.TextDocument): Promise<RepairCommand | undefined> {
  const choices = COMMANDS.filter(({ formats }) => formats.includes(languageId)).map((value) => ({
    label: value.title,
    description: value.detail,
    value,
  }));
  if (choices.length === 0) throw new Refusal('operation', NO_FILE);
  return pick(vscode.l10n.t('Repair'), vscode.l10n.t('Each repair is one undo step'), choices);
}

async function reported(work: () => Promise<RepairOutcome>): Promise<RepairOutcome> {
  try {
    const outcome = await work();
    if (outcome.message) notify('information', outcome.message);
    return outcome;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof EncodingRefused) offerToReopen(error.uri, error.message);
    else notify('warning', error.message);
    return { changed: false, message: error.message };
  }
}

/** A command for each repair, and one that lists them. An object as the argument takes the prompts' place. */
export function repairCommands(language: LanguageContext): Commands<RepairId | 'mocap.repair'> {
  const handlerOf = (command: RepairCommand) => (argument: unknown) =>
    reported(async () => {
      const isRequest = argument instanceof Object && !(argument instanceof vscode.Uri);
      return runRepair(
        language,
        command,
        await documentOf(argument),
        isRequest ? fieldsOf(argument) : undefined,
      );
    });
  const handlers: Commands<string> = Object.fromEntries(
    COMMANDS.map((command) => [command.id, handlerOf(command)]),
  );
  return {
    ...(handlers as Commands<RepairId>),
    'mocap.repair': (argument) =>
      reported(async () => {
        const document = await documentOf(argument);
        const command = await pickCommand(document);
        return command ? runRepair(language, command, document) : { changed: false };
      }),
  };
}
