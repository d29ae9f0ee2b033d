// Runs in the reviewer's browser, after flow.ts. Text reaches the page only through `textContent` and `value`.
import type { AnswersFile } from './answers-file.js';
import type { PageDocument, PageElement, PageStorage } from './browser-types.js';
import { type Control, type Decision, type Desk, type Post, Sitting } from './flow.js';
import type { PacketData } from './packet.js';

declare const document: PageDocument;
declare const localStorage: PageStorage;

interface Progress {
  reviewer: string;
  avoided: readonly string[];
  decisions: AnswersFile['decisions'];
}

const byId = (id: string): PageElement => document.getElementById(id);
const data: PacketData = JSON.parse(byId('data').textContent);
const storageKey = `understudy-review-${data.id}`;
let progress: Progress = { reviewer: data.reviewer, avoided: [], decisions: [] };
let hasLostStorage = false;

function say(message: string): void {
  byId('message').textContent = message;
}

/** A private window, or a strict setting, may refuse storage. */
function withStorage(use: () => void): void {
  try {
    use();
  } catch {
    say('This browser will not remember your answers. Choose Save answers before you close the page.');
  }
}

/** Reads before each change, so that two tabs of one packet do not undo each other's work. */
function change(apply: () => void): void {
  withStorage(() => {
    const stored: Progress | null = JSON.parse(localStorage.getItem(storageKey) ?? 'null');
    if (stored && !hasLostStorage) progress = stored;
  });
  apply();
  hasLostStorage = true;
  withStorage(() => {
    localStorage.setItem(storageKey, JSON.stringify(progress));
    hasLostStorage = false;
  });
}

const desk: Desk = {
  next(): Post | undefined {
    const decided = new Set(progress.decisions.map(({ sample }) => sample));
    return data.posts.find(({ id, topic }) => !decided.has(id) && !progress.avoided.includes(topic ?? ''));
  },
  save({ id }: Post, decision: Decision): void {
    change(() => {
      const others = progress.decisions.filter(({ sample }) => sample !== id);
      progress.decisions = [
        ...others,
        { sample: id, ...decision, at: new Date().toISOString() } as Progress['decisions'][0],
      ];
    });
  },
  undo(): Post | undefined {
    let undone: string | undefined;
    change(() => {
      undone = progress.decisions.pop()?.sample;
    });
    return data.posts.find(({ id }) => id === undone);
  },
  avoid: (topics) => change(() => Object.assign(progress, { avoided: topics })),
};

change(() => {});
let sitting = new Sitting(data.questions, desk, data.breakMinutes);

function make(tag: string, ...children: readonly (PageElement | string)[]): PageElement {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function use(control: Control): void {
  const before = sitting.shown;
  control.run();
  draw();
  if (sitting.shown !== before) byId('post').scrollTop = 0;
  if (sitting.editing) byId('wording').value = sitting.shown;
  byId(sitting.editing ? 'wording' : 'post').focus();
}

function buttonOf(control: Control): PageElement {
  const { key, name, help, answers, ticked, enabled } = control;
  const button = make('button', make('kbd', key), ...(answers ? [make('b', name), make('small', help)] : [name]));
  if (!answers) button.setAttribute('title', help);
  button.ariaPressed = ticked === undefined ? null : String(ticked);
  button.disabled = !enabled;
  button.onclick = (): void => use(control);
  return button;
}

function draw(): void {
  const { post, editing, visible, question } = sitting;
  const controls = editing ? [] : sitting.controls();
  const done = progress.decisions.length;
  byId('count').textContent = `${done} of ${data.posts.length} done`;
  byId('progress').setAttribute('value', String(done / data.posts.length));
  byId('post').textContent = post ? sitting.shown : `${sitting.shown} Choose Save answers, and send the file back.`;
  byId('post').className = visible && post ? '' : 'covered';
  byId('post').hidden = editing;
  byId('editor').hidden = !editing;
  byId('question').textContent = editing ? '' : (question?.ask ?? '');
  byId('answers').replaceChildren(...controls.filter(({ answers }) => answers).map(buttonOf));
  byId('actions').replaceChildren(...controls.filter(({ answers }) => !answers).map(buttonOf));
}

function finishEditing(text?: string): void {
  sitting.finishEditing(text);
  byId('wording').value = '';
  draw();
  byId('post').focus();
}

function saveAnswers(): void {
  const reviewer = byId('reviewer').value.trim();
  if (reviewer === '') {
    say('Type your name first.');
    byId('reviewer').focus();
    return;
  }
  change(() => Object.assign(progress, { reviewer }));
  const { review, questionnaire, queue } = data;
  const file: AnswersFile = { review, questionnaire, queue, reviewer, decisions: progress.decisions };
  const link = make('a');
  link.setAttribute(
    'href',
    URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: 'application/json' })),
  );
  link.setAttribute('download', `answers-${reviewer.replace(/[^\p{L}\p{N}]+/gu, '-')}.json`);
  link.click();
  say('Your answers are in your downloads.');
}

async function loadAnswers(): Promise<void> {
  const file: Partial<AnswersFile> | null = await byId('load')
    .files[0]!.text()
    .then(JSON.parse)
    .catch(() => null);
  if (file?.review !== data.review || !Array.isArray(file.decisions)) return say('That file is not from this review.');
  const { reviewer = '', decisions } = file;
  if (progress.decisions.length > 0 && progress.reviewer !== '' && progress.reviewer !== reviewer) {
    return say(`That file is ${reviewer}'s, and this browser holds ${progress.reviewer}'s answers.`);
  }
  change(() => {
    const ours = decisions.filter(({ sample }) => data.posts.some(({ id }) => id === sample));
    const oldestFirst = [...ours, ...progress.decisions].sort((one, other) => one.at.localeCompare(other.at));
    progress = {
      ...progress,
      reviewer,
      decisions: [...new Map(oldestFirst.map((each) => [each.sample, each])).values()],
    };
  });
  sitting = new Sitting(data.questions, desk, data.breakMinutes);
  byId('reviewer').value = reviewer;
  say('Your earlier answers are back.');
  draw();
}

const topics = [...new Set(data.posts.flatMap(({ topic }) => topic ?? []))].sort();
const boxes = topics.map((topic) => {
  const box = make('input');
  box.setAttribute('type', 'checkbox');
  box.checked = progress.avoided.includes(topic);
  box.onchange = (): void => {
    sitting.avoid(topics.filter((_, place) => boxes[place]!.checked));
    draw();
  };
  byId('topics').append(make('label', box, ` ${topic}`));
  return box;
});
byId('avoiding').hidden = topics.length === 0;
byId('reviewer').value = progress.reviewer;
byId('reviewer').onchange = (): void =>
  change(() => Object.assign(progress, { reviewer: byId('reviewer').value.trim() }));
byId('keep').onclick = (): void => finishEditing(byId('wording').value);
byId('cancel').onclick = (): void => finishEditing();
byId('save').onclick = saveAnswers;
byId('load').onchange = loadAnswers;
document.onkeydown = (event): void => {
  const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
  if (sitting.editing && key === 'Escape') finishEditing();
  const name = key === ' ' ? 'space' : key === 'Enter' ? 'enter' : key;
  const isTargetsOwn = target.matches(name === key ? 'input[type=text], textarea' : 'input, textarea, button, summary');
  if (sitting.editing || isTargetsOwn || ctrlKey || metaKey || altKey) return;
  const control = sitting.controls().find((each) => each.key === name);
  if (!control) return;
  event.preventDefault();
  if (control.enabled && !repeat) use(control);
};
draw();
