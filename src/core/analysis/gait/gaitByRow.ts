// The gait of a table with uneven rows is found at even steps, and then given by its rows.
import { byRow, type RowMap } from '../../model/evenSteps';
import type { FootGait, GaitEvent, SubjectGait } from './gait';

type Convert = (frame: number) => number;

const movedEvent = (event: GaitEvent, to: Convert): GaitEvent => ({ ...event, frame: to(event.frame) });

export function movedSpan<Span extends { start: number; end: number }>(span: Span, to: Convert): Span {
  return { ...span, start: to(span.start), end: to(span.end) };
}

/** With the frames of its events and strides converted, and no others. */
export function withMovedEvents(gait: SubjectGait, to: Convert): SubjectGait {
  return {
    ...gait,
    events: gait.events.map((event) => movedEvent(event, to)),
    strides: gait.strides.map((stride) => movedSpan(stride, to)),
  };
}

export function gaitByRow(gait: SubjectGait, rows: RowMap): SubjectGait {
  const { rowAt, rowCount, frameCount } = rows;
  const firstRowOf = (frame: number): number =>
    frame < frameCount ? Math.ceil(rowAt(frame - 0.5)) : rowCount;
  const footByRow = ({ contacts, down, speeds }: FootGait): FootGait => ({
    contacts: contacts.map(({ strike, toeOff, ...contact }) => ({
      ...movedSpan(contact, firstRowOf),
      ...(strike && { strike: movedEvent(strike, rowAt) }),
      ...(toeOff && { toeOff: movedEvent(toeOff, rowAt) }),
    })),
    down: Uint8Array.from(byRow(down, rows)),
    speeds: byRow(speeds, rows),
  });
  return {
    ...withMovedEvents(gait, rowAt),
    left: footByRow(gait.left),
    right: footByRow(gait.right),
    phase: byRow(gait.phase, rows),
  };
}
