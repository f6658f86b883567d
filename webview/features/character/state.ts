import { signal } from '@preact/signals-core';
import * as z from 'zod/mini';
import type { FigureView } from '../../../src/core/render/scene/posedFigure';
import type { WireCharacter } from '../../../src/protocol/character';
import type { Figure } from '../../figure/figure';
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
  /** The character that the user has chosen. It is kept from file to file, also while no figure uses it. */
  kept: signal<WireCharacter>(),
  /** While another figure has its motion, the main one's meshes are neither fetched nor drawn. */
  hidesMainMeshes: signal(false),
  /** By the id of their shapes. */
  models: signal<ReadonlyMap<string, Model>>(new Map()),
});

export const downloads = new Downloads();

function characterOf(figure: Figure): WireCharacter | undefined {
  return characterState.hidesMainMeshes && figure === state.figures[0] ? undefined : figure.clip.character;
}

/** A compared clip is drawn in its one colour. */
function hasOwnColors(figure: Figure): boolean {
  return figure === state.figures[0] || figure === state.featured;
}

export function viewOf(figure: Figure): FigureView {
  const character = characterOf(figure);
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
  return !hasOwnColors(figure) || model?.materials ? model : undefined;
}

/** A file that is loading may have the character of the one before, which is kept until then. */
function figuresOnShow(): readonly Figure[] {
  return state.message?.type === 'notice' ? [] : state.figures;
}

function charactersOf(figures: readonly Figure[]): WireCharacter[] {
  return [...figures.map(characterOf), characterState.kept].filter((character) => character !== undefined);
}

/** Those that need their images. Of two with the same shapes, the one on show comes first. */
function paintedCharacters(): WireCharacter[] {
  return charactersOf(figuresOnShow().filter(hasOwnColors)).filter(
    ({ shapes }, at, all) => all.findIndex((other) => other.shapes.id === shapes.id) === at,
  );
}

function requestBlobs(): void {
  downloads.want([
    ...charactersOf(figuresOnShow()).flatMap(({ bindings, shapes }) => [bindings, shapes]),
    ...paintedCharacters().flatMap(({ images }) => images),
  ]);
}

function buildModels(): void {
  const models = new Map<string, Model>();
  for (const { shapes } of charactersOf(figuresOnShow())) {
    const bytes = downloads.bytesOf(shapes);
    const known = models.get(shapes.id) ?? characterState.models.get(shapes.id);
    if (bytes) models.set(shapes.id, known ?? new Model(bytes));
  }
  for (const [id, model] of characterState.models) if (!models.has(id)) model.dispose();
  characterState.set({ models });

  for (const { shapes, images } of paintedCharacters()) {
    const model = models.get(shapes.id);
    const files = images.map((image) => downloads.bytesOf(image));
    const imageBytes = images.reduce((sum, { byteCount }) => sum + byteCount, 0);
    if (files.every((file) => file !== undefined)) model?.paint(images, files).catch(reportError);
    else if (imageBytes > QUICK_IMAGE_BYTES && !model?.materials) model?.paint([], []).catch(reportError);
  }
}

/** Tells each figure what to be framed by, and how to draw its bones among the meshes that have come. */
function styleFigures(): void {
  const { figures } = state;
  const isBodyDrawn = (figure: Figure): boolean =>
    drawnModelOf(figure) !== undefined && figure.clip.character?.isBody === true;
  for (const figure of figures) {
    // A featured figure stands apart from the main one, and compared ones overlap.
    const amongBodies = (state.featured ? [figure] : figures).some(isBodyDrawn) ? 'inFront' : 'solid';
    const view = viewOf(figure);
    if (figure.setStyle(view, view === 'mesh' && drawnModelOf(figure) ? 'picked' : amongBodies)) markPosed();
  }
}

function isWaitingFor(figure: Figure): boolean {
  const { character } = figure.clip;
  if (!character || viewOf(figure) === 'bones') return false;
  const model = drawnModelOf(figure);
  return !model || (hasOwnColors(figure) && !model.hasImages(character.images));
}

/** Keeps the models and the figures in step with the clips on show, and with what has arrived. */
export function followCharacters(): void {
  onChange(
    () => [
      state.figures,
      state.message?.type === 'notice',
      characterState.kept,
      characterState.hidesMainMeshes,
    ],
    requestBlobs,
  );
  onChange(() => [downloads.finished], buildModels);
  onChange(
    () => [state.figures, state.figures.map((it) => [viewOf(it), !drawnModelOf(it)]).join()],
    styleFigures,
  );
  follow(() => state.set({ waitingForMeshes: figuresOnShow().some(isWaitingFor) }));
}
