import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadScheme } from '../../src/corpus/scheme.js';
import { Sitting } from '../../src/review/flow.js';
import { areComplete, labelFrom, loadQuestionnaire } from '../../src/review/questionnaire.js';
import { scratchFile } from '../support/workspace.js';

const binary = loadScheme('binary');
const cascade = loadQuestionnaire('cascade', binary);

function sit({ questions }, now = () => 0) {
  const saved = [];
  const post = (index) => ({ id: String(index), text: `post ${index}`, topic: null });
  const desk = {
    next: () => post(saved.length),
    save: (_, decision) => saved.push(decision),
    undo: () => saved.pop() && post(saved.length),
  };
  const sitting = new Sitting(questions, desk, 20, now);
  const press = (keys) => {
    for (const key of keys.split(' '))
      sitting
        .controls()
        .find((control) => control.key === key && control.enabled)
        ?.run();
  };
  return { sitting, saved, press };
}

test.each([
  ['3', ['not-severe', 'irrelevant', 'non-suicidal']],
  ['1 4', ['not-severe', 'relevant', 'non-suicidal']],
  ['1 1 2 1 3 enter', ['severe', 'relevant', 'non-suicidal']],
  ['1 1 1 1 2 1 2 enter', ['severe', 'relevant', 'suicidal']],
  ['0', [null, null, null]],
  ['1 0', [null, 'relevant', null]],
  ['1 1 2 1 0 enter', [null, 'relevant', 'non-suicidal']],
])('the cascade asks only what applies: %s', (keys, labels) => {
  const { saved, press } = sit(cascade);
  press(`space ${keys}`);
  expect(saved).toHaveLength(1);
  expect(['severity', 'relevance', 'binary'].map((scheme) => labelFrom(cascade, scheme, saved[0].answers))).toEqual(
    labels,
  );
});

test('whatever is pressed, only complete answers are saved', async () => {
  const keys = fc.array(fc.constantFrom(...'1 1 1 2 3 0 enter u space v s'.split(' ')), {
    minLength: 30,
    maxLength: 80,
  });
  const property = fc.property(keys, (pressed) => {
    const { saved, press } = sit(cascade);
    press(pressed.join(' '));
    return saved.every(({ outcome, answers }) => outcome === 'skipped' || areComplete(cascade.questions, answers));
  });
  await fc.assert(property, { seed: 1 });
});

test('undo goes back a question, and then a post', () => {
  const { sitting, saved, press } = sit(cascade);
  press('v 3 1 1 u');
  expect([sitting.question.id, saved.length]).toEqual(['genre', 1]);
  press('u u');
  expect([sitting.shown, saved.length]).toEqual(['post 0', 0]);
});

test('a hidden post cannot be judged, each comes hidden, and a break hides even those kept in view', () => {
  let minutes = 0;
  const { sitting, saved, press } = sit(loadQuestionnaire('labels', binary), () => minutes * 60_000);
  press('1 n x');
  expect(saved).toEqual([]);
  press('space 1');
  expect(sitting.shown).toContain('hidden');
  press('v 1');
  expect(sitting.shown).toBe('post 2');
  minutes = 21;
  press('1');
  expect(sitting.shown).toContain('Take a break');
  press('v 1');
  expect(sitting.shown).toBe('post 4');
});

test('a questionnaire whose condition names no earlier answer is refused', () => {
  const question = (id, when) => ({ id, ask: '?', when, choices: [{ id: 'yes', means: '' }] });
  const file = {
    name: 'mine',
    questions: [question('a', { b: ['yes'] }), question('b', {})],
    labels: { binary: [{ label: 'suicidal' }] },
  };
  expect(() => loadQuestionnaire(scratchFile('q.yaml', JSON.stringify(file)), binary)).toThrow(
    /no earlier question "b"/,
  );
});
