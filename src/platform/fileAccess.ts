import type { ByteStream, FolderEntry } from '../core/formats/format';

/** Reading files, wherever they are. A `Location` names a file or a folder: a path in Node, a URI in an editor. */
export interface FileAccess<Location> {
  list(folder: Location): Promise<FolderEntry[]>;
  /** Undefined at the top. */
  parent(location: Location): Location | undefined;
  child(folder: Location, name: string): Location;
  nameOf(location: Location): string;
  /** Equal for two locations of one file. */
  identify(file: Location): Promise<string>;
  /** Whether a file or folder exists and is no symbolic link. Without it, a model's side files are not read. */
  isPlainEntry?(location: Location): Promise<boolean>;
  /** Changes when a file is written or replaced. Without it, nothing that was read is kept from job to job. */
  stampOf?(file: Location): Promise<string | undefined>;
  stream(file: Location): Promise<ByteStream>;
  readBytes(file: Location): Promise<Uint8Array>;
}
