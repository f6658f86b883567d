import { InvalidArgumentError, Option } from 'commander';
import { ROTATION_FORMS, TABLES } from '../../core/formats/writing/exporter';
import { TARGETS, targetFor } from '../../core/formats/writing/targets';
import { CommandError, EXIT } from '../exit';
import type { ConvertFlags } from './output';

export const TARGET_LIST = TARGETS.map(({ extension }) => extension).join(', ');

export function exportOptions(): Option[] {
  return [
    new Option('--to <ext>', "the format of a folder's outputs, such as glb").argParser((text) => {
      const extension = `.${text.replace(/^\./, '').toLowerCase()}`;
      if (!targetFor(extension)) throw new InvalidArgumentError(`Expected one of ${TARGET_LIST}.`);
      return extension;
    }),
    new Option('--force', 'replace outputs that exist'),
    new Option('--normalize', "write the input's own format afresh, in place of patching its bytes"),
    new Option('--table <name>', 'what a .csv holds (default: positions)').choices(TABLES),
    new Option('--rotations <form>', 'joint rotations in an .npz').choices(ROTATION_FORMS),
    new Option('--keep-baseline', "leave the plates' unloaded readings in a .mot").implies({
      removeBaseline: false,
    }),
    new Option('--remove-baseline', "take the plates' unloaded readings out of a .mot (default)"),
  ];
}

/** Refuses a flag that would have no effect. */
export function checkExportFlags(flags: ConvertFlags, extension: string): void {
  const fault = [
    flags.table && extension !== '.csv' && '--table needs .csv output',
    flags.rotations && extension !== '.npz' && '--rotations needs .npz output',
    // Commander's own check of conflicts would take the implied value for a given flag.
    'keepBaseline' in flags &&
      flags.removeBaseline &&
      '--keep-baseline cannot be used with --remove-baseline',
    flags.removeBaseline !== undefined &&
      extension !== '.mot' &&
      `--${flags.removeBaseline ? 'remove' : 'keep'}-baseline needs .mot output`,
  ].find((text) => typeof text === 'string');
  if (fault) throw new CommandError(fault, EXIT.usage);
}
