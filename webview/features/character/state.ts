import { signal } from '@preact/signals-core';
import * as z from 'zod/mini';
import type { Figure, FigureView } from '../../figure/figure';
import { defineState, perFile, setting } from '../../state/defineState';
import { markPosed, state } from '../../state/viewerState';
import { follow, onChange } from '../../ui/signals';
import { Downloads } from './downloads';
import { Model } from './model';

export const VIEWS = ['mesh', 'bones', 'both'] as const;

/** Images that are smaller in all are waited for, so that the character does not flash up in plain colours. */
const QUICK_IMAGE_BYTES = 1 << 20;

export const characterState = defineState({
  characterView: setting<FigureView>('mesh', z.literal(VIEWS)),
  /** For meshes that are props or scenery, and alone would show little of the motion. */
  propsView: perFile<FigureView>('both', z.literal(VIEWS)),
  /** By the id of their shapes. */
  models: signal<ReadonlyMap<string, Model>>(new Map()),
});

export const downloads = new Downloads();

export function viewOf({ clip: { character } }: Figure): FigureView {
  if (!character) return 'bones';
  if (!character.hasBones) return 'mesh';
  return character.isBody ? characterState.characterView : characterState.propsView;
}

export function chooseView({ clip }: Figure, view: FigureView): void {
  characterState.set(clip.character?.isBody ? { characterView: view } : { propsView: view });
}

/** The figure's model, if its meshes are to be drawn and can be. */
export function drawnModelOf(figure: Figure): Model | undefined {
  const { character } = figure.clip;
  if (!character || viewOf(figure) === 'bones' || !downloads.bytesOf(character.bindings)) return undefined;
  const model = characterState.models.get(character.shapes.id);
  // A compared clip is drawn in its one colour.
  return figure !== state.figures[0] || model?.materials ? model : undefined;
}

/** A file that is loading may have the character of the one before, which is kept until then. */
function figuresOnShow(): readonly Figure[] {
  return state.message?.type === 'notice' ? [] : state.figures;
}

function requestBlobs(): void {
  const characters = figuresOnShow().map(({ clip }) => clip.character);
  downloads.want([
    ...characters.flatMap((character) => (character ? [character.bindings, character.shapes] : [])),
    ...(characters[0]?.images ?? []),
  ]);
}

function buildModels(): void {
  const characters = figuresOnShow().map(({ clip }) => clip.character);
  const models = new Map<string, Model>();
  for (const { shapes } of characters.filter((character) => character !== undefined)) {
    const bytes = downloads.bytesOf(shapes);
    const known = models.get(shapes.id) ?? characterState.models.get(shapes.id);
    if (bytes) models.set(shapes.id, known ?? new Model(bytes));
  }
  for (const [id, model] of characterState.models) if (!models.has(id)) model.dispose();
  characterState.set({ models });

  const [main] = characters;
  const model = main && models.get(main.shapes.id);
  if (!model) return;
  const files = main.images.map((image) => downloads.bytesOf(image));
  const imageBytes = main.images.reduce((sum, { byteCount }) => sum + byteCount, 0);
  if (files.every((file) => file !== undefined)) model.paint(main.images, files).catch(reportError);
  else if (imageBytes > QUICK_IMAGE_BYTES && !model.materials) model.paint([], []).catch(reportError);
}

/** Tells each figure what to be framed by, and how to draw its bones among the meshes that have come. */
function dressFigures(): void {
  const { figures } = state;
  const isBodyDrawn = (figure: Figure): boolean =>
    drawnModelOf(figure) !== undefined && figure.clip.character?.isBody === true;
  const amongBodies = figures.some(isBodyDrawn) ? 'inFront' : 'solid';
  for (const figure of figures) {
    const view = viewOf(figure);
    if (figure.dress(view, view === 'mesh' && drawnModelOf(figure) ? 'picked' : amongBodies)) markPosed();
  }
}

function isWaitingFor(figure: Figure): boolean {
  const { character } = figure.clip;
  if (!character || viewOf(figure) === 'bones') return false;
  const model = drawnModelOf(figure);
  return !model || (figure === state.figures[0] && !model.hasImages(character.images));
}

/** Keeps the models and the figures in step with the clips on show, and with what has arrived. */
export function followCharacters(): void {
  onChange(() => [state.figures, state.message?.type === 'notice'], requestBlobs);
  onChange(() => [downloads.finished], buildModels);
  onChange(
    () => [state.figures, state.figures.map((it) => [viewOf(it), !drawnModelOf(it)]).join()],
    dressFigures,
  );
  follow(() => state.set({ waitingForMeshes: figuresOnShow().some(isWaitingFor) }));
}
