import { type ReactNode, useMemo, useState } from 'react';
import { type Control, Sitting } from '../../review/flow.js';
import type { WorkspaceDesk } from '../../steps/review/desk.js';
import { describeStatus, statusOf } from '../../steps/review/status.js';
import { Picker } from '../dialogs/picker.js';
import { inside, panel } from '../draw/layout.js';
import { dim, type Line, wrap } from '../draw/text.js';
import { type Typed, textOf, typed, typingInto } from '../shell/editing.js';
import { useBody, useCursor, useWorkbench } from '../shell/hooks.js';
import type { Binding } from '../shell/keys.js';
import { Notice, Screen } from '../shell/screen.js';
import { answerLines, definitions, editorLines, noteLines, postTitle } from './view.js';

const LEAST_POST_HEIGHT = 5;

export function SittingScreen({ desk }: { readonly desk: WorkspaceDesk }): ReactNode {
  const workbench = useWorkbench();
  const body = useBody();
  const { review } = desk;
  const [sitting] = useState(
    () => new Sitting(review.stored.questionnaire.questions, desk, review.options.breakMinutes),
  );
  const [wording, setWording] = useState<Typed>(typed());
  const { post, question, editing, visible, shown } = sitting;
  const controls = sitting.controls();

  const { width } = inside(body);
  const answers = answerLines(
    controls.filter((control) => control.answers),
    width,
  );
  const notes = useMemo(() => noteLines(desk, sitting, body.width), [desk, sitting, desk.last, post, body.width]);
  const questionHeight = question ? Math.min(answers.length + 2, body.height - notes.length - LEAST_POST_HEIGHT) : 0;
  const postSize = { width: body.width, height: body.height - questionHeight - notes.length };
  const { height } = inside(postSize);
  const text = useMemo(() => {
    if (!post) return wrap([shown, '\n\n', describeStatus(statusOf(review)), '\n\n', dim(nextCommand(desk))], width);
    return wrap(visible ? shown : dim(shown), width);
  }, [post, shown, visible, width]);
  const scroll = useCursor(text.length - height + 1, height - 1);

  const use = (control: Control): void => {
    if (control.enabled) control.run();
    else if (!visible) workbench.say('Press space to show the post first.');
    if (sitting.editing) setWording(typed(sitting.edit ?? desk.proposedEdit(post!.id) ?? shown));
    if (sitting.post !== post) scroll.moveTo(0);
    workbench.changed();
  };
  const finishEditing = (edited?: string): void => {
    sitting.finishEditing(edited);
    workbench.changed();
  };
  const tell = (title: string, about: Line): void => workbench.openDialog(<Notice title={title} text={about} />);
  const chooseTopics = (): void => {
    const choices = Object.keys(review.dataset.item.details.topics)
      .sort()
      .map((value) => ({ value }));
    const avoid = (topics: string[]): void => {
      sitting.avoid(topics);
      workbench.changed();
    };
    if (choices.length === 0) workbench.say('These posts have no topics.');
    else
      workbench.openDialog(
        <Picker title="Topics to avoid" choices={choices} chosen={desk.avoided} several onPick={avoid} />,
      );
  };

  const editingKeys: Binding[] = [
    { keys: 'enter', hint: 'use this wording', run: () => finishEditing(textOf(wording)) },
    { keys: 'esc', hint: 'cancel', run: () => finishEditing() },
  ];
  const keys: (Binding | undefined)[] = [
    ...controls.map((control) => ({
      keys: control.key,
      ...(!control.answers && { hint: control.name, help: control.help }),
      run: (): void => use(control),
    })),
    question && { keys: 'd', help: 'the definitions in full', run: () => tell(question.ask, definitions(sitting)) },
    { keys: 't', hint: 'topics', help: 'choose topics to avoid', run: chooseTopics },
    {
      keys: 'i',
      hint: 'status',
      help: 'error rate and agreement',
      run: () => tell('Status', describeStatus(statusOf(review))),
    },
    ...scroll.keys,
  ];
  const footer =
    text.length > height && !editing && `↑↓ ${scroll.index + 1}–${scroll.index + height} of ${text.length}`;
  const lines = [
    ...panel(
      { ...postSize, title: editing ? 'Your wording' : postTitle(desk, sitting), footer, focused: true },
      editing ? editorLines(wording, width, height) : text.slice(scroll.index),
    ),
    ...(question
      ? panel(
          {
            ...body,
            height: questionHeight,
            title: question.ask,
            footer: 'u undo · d definitions · v keep showing · t topics',
          },
          answers,
        )
      : []),
    ...notes,
  ];
  return (
    <Screen
      title={`Review ${review.dataset.name} as ${review.reviewer}`}
      lines={lines}
      keys={editing ? editingKeys : keys}
      typing={editing ? typingInto(wording, setWording) : undefined}
    />
  );
}

function nextCommand({ review: { dataset } }: WorkspaceDesk): string {
  return `To use the decisions: understudy review ${dataset.name} --apply NAME`;
}
