import { type ReactNode, useState } from 'react';
import type { Work } from '../../base/work.js';
import type { Estimate } from '../../generate/estimate.js';
import type { GenerateResult } from '../../steps/generation/generate.js';
import { beside, inside, panel, splitAcross } from '../draw/layout.js';
import { dim, type Line, styled, wrap } from '../draw/text.js';
import { fieldsPanel, formFooter } from '../forms/form-view.js';
import { type FormProps, useForm } from '../forms/use-form.js';
import { launch } from '../navigation.js';
import { useBody, useCursor, useLoaded, useWorkbench } from '../shell/hooks.js';
import { Screen } from '../shell/screen.js';
import { spinner } from '../shell/status.js';
import { editPrompt } from './edit-prompt.js';
import { estimateLine, promptLines, trialLines } from './panes.js';
import { useTrials } from './use-trials.js';

const PAUSE_IN_TYPING_MS = 200;

/** The form of `generate`, beside the exact prompt or a few posts written to it. */
export function Studio(props: FormProps): ReactNode {
  const workbench = useWorkbench();
  const body = useBody();
  const trials = useTrials();
  const form = useForm(props, async (call) => {
    const own = workbench.layers.at(-1);
    await trials.settle(call);
    if (workbench.layers.at(-1) === own) await launch(workbench, call);
  });
  const [showsPosts, setShowsPosts] = useState(false);
  const [promptIndex, setPromptIndex] = useState(0);
  const [edits, setEdits] = useState(0);
  const { step, options } = form.call;
  const dryRun = async (work: Work): Promise<Estimate | undefined> => {
    const { result } = await workbench.ask({ step, options: { ...options, dryRun: true } }, work);
    return (result as GenerateResult | undefined)?.dryRun;
  };
  const estimate = useLoaded(dryRun, [JSON.stringify({ ...options, name: '' }), edits], PAUSE_IN_TYPING_MS);

  const footer = formFooter(form, body.width);
  const [left, right] = splitAcross({ ...body, height: body.height - footer.length }, Math.min(64, body.width * 0.46));
  const { width, height } = inside(right);
  const trial = showsPosts ? trials.task : undefined;
  const waiting = wrap(estimate.problem ? styled('warn', estimate.problem) : dim('Composing…'), width);
  const lines = trial
    ? trialLines(trial, width)
    : estimate.value
      ? promptLines(estimate.value, promptIndex, width)
      : waiting;
  const scroll = useCursor(lines.length - height + 1, height);

  const show = (posts: boolean): void => {
    setShowsPosts(posts);
    scroll.moveTo(0);
  };
  const tryPosts = async (): Promise<void> => {
    // The trial takes the name, which would otherwise give way to the next free one.
    form.set('name', [String(options.name)]);
    await trials.tryMore(form.call);
    show(true);
  };
  const edit = async (): Promise<void> => {
    form.set('prompt', [await editPrompt(workbench, options)]);
    setEdits(edits + 1);
    show(false);
  };
  const nextPrompt = (): void => {
    if (!showsPosts) setPromptIndex(promptIndex + 1);
    show(false);
  };
  const leave = (): void => {
    void trials.task?.pause();
    workbench.back();
  };
  const [enter, run, ...fieldKeys] = form.keys;
  const keys = [
    enter,
    {
      keys: 'ctrl+t',
      hint: 'try',
      help: 'try a few posts; the full run keeps them',
      run: () => form.attempt(tryPosts),
    },
    run,
    { keys: 'ctrl+e', hint: 'edit prompt', help: 'edit the prompt in $EDITOR', run: () => form.attempt(edit) },
    { keys: 'esc q', hint: 'back', run: leave },
    { keys: 'ctrl+n', hint: showsPosts ? 'prompt' : 'next', help: 'show the next prompt', run: nextPrompt },
    { keys: 'pagedown', help: 'scroll the right side down', run: () => scroll.moveTo(scroll.index + height - 1) },
    { keys: 'pageup', help: 'scroll the right side up', run: () => scroll.moveTo(scroll.index - height + 1) },
    ...fieldKeys,
  ];
  const count = estimate.value?.prompts.length;
  const title: Line = trial
    ? [trial.active && [spinner(workbench), ' '], 'Trial posts']
    : ['Prompt', count ? ` ${(promptIndex % count) + 1}` : '', estimate.loading && dim(' …')];
  const more = scroll.index + height < lines.length && 'pgdn ↓';
  const note = [more, estimate.value && estimateLine(estimate.value)].filter(Boolean).join(' · ');
  const drawn = beside(fieldsPanel(form, left), panel({ ...right, title, footer: note }, lines.slice(scroll.index)));
  return <Screen title="Studio" lines={[...drawn, ...footer]} keys={keys} typing={form.typing} />;
}
