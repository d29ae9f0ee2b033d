import { type ReactNode, useState } from 'react';
import type { Work } from '../../base/work.js';
import type { Answer } from '../../steps/queries/answers.js';
import { bar, inside, panel, splitDown, table } from '../draw/layout.js';
import { dim, type Line, styled, wrap } from '../draw/text.js';
import { inputLine, textOf, typed, typingInto } from '../shell/editing.js';
import { useBody, useLoaded, useScroll, useWorkbench } from '../shell/hooks.js';
import { Screen } from '../shell/screen.js';

const PAUSE_IN_TYPING_MS = 150;
const TEXT_LINES = 4;
const CAUTION = 'A research and triage aid, not a diagnosis. What you type is not stored.';

function answerRow({ classifier, prediction, atRisk, problem }: Answer, width: number): Line[] {
  if (!prediction) return [classifier, styled('bad', 'failed'), '', dim(problem)];
  const { label, risk, reason } = prediction;
  if (label === null) return [classifier, dim('not assessed'), '', dim(reason)];
  const style = atRisk ? 'warn' : 'good';
  return [
    classifier,
    styled(style, label),
    [bar(risk!, width >> 2, style), ' ', risk!.toFixed(2)],
    reason !== 'most-likely' && dim(reason),
  ];
}

/** A box to type a text in, above each classifier's answer. */
export function TryText(): ReactNode {
  const workbench = useWorkbench();
  const body = useBody();
  const [input, setInput] = useState(typed());
  const text = textOf(input);
  const ask = async (work: Work): Promise<Answer[]> => {
    const answers: Answer[] = [];
    if (text.trim() === '') return answers;
    for await (const answer of workbench.helper.stream('tryText', { folder: workbench.folder, text }, work))
      answers.push(answer);
    return answers;
  };
  const { value: answers = [], problem, loading } = useLoaded(ask, [text], PAUSE_IN_TYPING_MS);

  const [upper, lower] = splitDown(body, TEXT_LINES + 2);
  const { width, height } = inside(lower);
  const head = ['classifier', 'answer', 'risk'].map((title) => dim(title));
  const lines = answers.length > 0 ? table([head, ...answers.map((answer) => answerRow(answer, width))], width) : [];
  const scroll = useScroll(lines.length, height);
  const typedLines = wrap(inputLine(input, width * (TEXT_LINES - 1), 'Type or paste a post.'), width);
  return (
    <Screen
      title="Try a text"
      lines={[
        ...panel({ ...upper, title: 'Text', focused: true }, typedLines.slice(-TEXT_LINES)),
        ...panel(
          { ...lower, title: loading && text ? 'Answers (asking…)' : 'Answers', footer: CAUTION },
          problem ? wrap(styled('bad', problem), width) : lines.slice(scroll.top),
        ),
      ]}
      keys={[{ keys: 'ctrl+u', hint: 'clear', run: () => setInput(typed()) }, ...scroll.keys]}
      typing={typingInto(input, setInput)}
    />
  );
}
