import { expect, it } from 'vitest';
import { eventMeaning } from '../../../src/core/model/eventNames';
import { buildC3d, floats, texts } from '../../support/c3dBytes';
import { openC3d } from '../../support/c3dEditing';

it.each([
  [
    'left',
    'strike',
    'Left|Foot Strike; LHS|; |LON; |LIC; |Left Foot Strike; |L_HS2; |LeftHeelStrike; |HS_L; |LSC',
  ],
  [
    'left',
    'strike',
    'Left|Foot Strike1; General|Left Initial Contact; LHS|LHS; |LEFTFOOTSTRIKE; L|heel-strike',
  ],
  ['right', 'toeOff', 'Right|foot off; RTO|; |ROFF; |RFO; |Right Toe-Off; |r.to; |RightToeOff; |TOR'],
  ['left', undefined, '|Left Heel Off; General|Left-FP; Left|Mid Stance'],
  [undefined, undefined, '|Start; |STOP; |Take-Off; |Rest; |'],
])('knows the names of %s %s', (side, kind, names) => {
  for (const name of names.split('; ')) {
    const [context, label] = name.split('|');
    expect(eventMeaning({ context, label }), name).toEqual({ side, kind });
  }
});

it('puts no event outside the trial, and leaves a stored one there', () => {
  const parameters = { 'EVENT:LABELS': texts('Early', 'In'), 'EVENT:TIMES': floats([0, 1, 0, 4.5], [2, 2]) };
  const before = openC3d(buildC3d({ rate: 50, first: 201, last: 251, parameters }));
  const record = before.recordOf('EVENT:TIMES');
  const edits = (time) => [
    { kind: 'moveEvent', event: 1, time },
    { kind: 'addEvents', events: [{ label: 'New', context: '', time }] },
    { kind: 'setParameter', record, values: [0, 1, 0, time] },
  ];
  for (const edit of [416, 3.98, 5.03].flatMap(edits))
    expect(() => before.edit(edit)).toThrow('is outside the trial, which runs from 4 s to 5 s.');
  for (const time of [4, 4.16, 5]) {
    for (const { trial } of edits(time).map(before.edit))
      expect([trial.events[0].time, trial.events.at(-1).time]).toEqual([1, time]);
  }
});
