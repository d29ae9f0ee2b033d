import { type ReactNode, useState } from 'react';
import { Failure } from '../../base/errors.js';
import { dim, type Line, styled, wrap } from '../draw/text.js';
import { inputLine, textOf, typed, typingInto } from '../shell/editing.js';
import { useWorkbench } from '../shell/hooks.js';
import { Dialog, Notice, useDialogRoom } from '../shell/screen.js';

interface ConfirmProps {
  readonly title: string;
  readonly text: Line;
  /** What `y` does, in a word. Enter does nothing, so that no habit confirms it. */
  readonly verb: string;
  readonly onYes: () => unknown;
}

export function Confirm({ title, text, verb, onYes }: ConfirmProps): ReactNode {
  const workbench = useWorkbench();
  const agree = (): unknown => {
    workbench.back();
    return onYes();
  };
  const keys = [
    { keys: 'y', hint: verb, run: agree },
    { keys: 'n esc q', hint: 'no', run: (): void => workbench.back() },
  ];
  return <Notice title={title} text={[text, '\n\n', dim(`Press y to ${verb}, or n not to.`)]} keys={keys} />;
}

interface AskProps {
  readonly title: string;
  readonly about: string;
  readonly initial?: string;
  /** If it throws a `Failure`, the dialog stays and shows the message. */
  readonly onAnswer: (text: string) => unknown;
}

/** Asks for one line of text. */
export function Ask({ title, about, initial, onAnswer }: AskProps): ReactNode {
  const workbench = useWorkbench();
  const { width } = useDialogRoom();
  const [input, setInput] = useState(typed(initial));
  const [problem, setProblem] = useState('');
  const answer = async (): Promise<void> => {
    const own = workbench.layers.at(-1)!;
    try {
      await onAnswer(textOf(input).trim());
      workbench.close(own);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      setProblem(error.message);
    }
  };
  const lines = [
    [styled('accent', '› '), inputLine(input, width - 2)],
    '',
    ...wrap(problem ? styled('bad', problem) : dim(about), width),
  ];
  const keys = [{ keys: 'enter', hint: 'done', run: answer }];
  return <Dialog title={title} lines={lines} keys={keys} typing={typingInto(input, setInput)} />;
}
