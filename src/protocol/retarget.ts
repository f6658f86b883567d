// A viewer's clip on the character that the user has chosen. The host retargets each revision, and serves the frames.
import type { Role } from '../core/model/humanoid/roles';
import type { MapPair } from '../core/operations/retarget/jointMap';
import type { Pairing } from '../core/operations/retarget/pairing';
import type { WireClip, WireFrames } from './clip';

export interface WirePairing {
  /** For points, the joints of the skeleton that is fitted to them. `item` is the joint or point in the viewer's clip. */
  readonly sourceJoints: readonly { readonly name: string; readonly item?: number }[];
  /** Indices into the character's joints, and into `sourceJoints`. */
  readonly pairs: readonly { readonly target: number; readonly source: number; readonly role?: Role }[];
  /** The user's corrections, which `pairs` include. */
  readonly corrections: readonly MapPair[];
  readonly notes: readonly string[];
  /** For a model, whose poses the viewer puts on the character by itself. */
  readonly live?: Pairing;
}

export interface CharacterChoice {
  /** The name of the character's file. */
  readonly title: string;
  /** False while clips play as themselves. */
  readonly isOn: boolean;
}

/** The latest revision of `source` on the user's character. A clip with no motion to give has none of the other fields. */
export interface WireRetargeted {
  readonly type: 'retargeted';
  readonly source: string;
  /** With a `failure` it has no frames, and serves for pairing. */
  readonly clip?: WireClip;
  readonly frames?: WireFrames;
  readonly pairing?: WirePairing;
  readonly failure?: string;
}

export type RetargetToViewer =
  /** Precedes `retargeted`. Never sent before the user first chooses a character. */
  { readonly type: 'characterChoice'; readonly choice: CharacterChoice } | WireRetargeted;

export type RetargetRequest =
  | { readonly kind: 'choose' | 'save' | 'saveMap' | 'loadMap' | 'clearMap' }
  | { readonly kind: 'switch'; readonly isOn: boolean }
  /** Without `pair`, the target's joint returns to the pair that is found. */
  | { readonly kind: 'correct'; readonly target: string; readonly pair?: Omit<MapPair, 'target'> };
