// The flow of questions, for the terminal and the packet alike. A packet embeds this file, so it imports nothing.

/** For each question that was asked, the ids of the choices. */
export type Answers = Readonly<Record<string, readonly string[]>>;

export interface Question {
  readonly id: string;
  readonly ask: string;
  /** Asked only when each of these earlier questions got one of these answers. */
  readonly when: Answers;
  readonly several: boolean;
  readonly choices: readonly { readonly id: string; readonly means: string }[];
}

export const OUTCOMES = ['answered', 'not-believable', 'unsafe', 'skipped'] as const;
export const CANNOT_TELL = 'cannot-tell';
export const CHOICE_KEYS = '123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export interface Decision {
  readonly outcome: (typeof OUTCOMES)[number];
  readonly answers: Answers;
  /** The reviewer's wording, which the answers are then about. */
  readonly edit?: string;
}

export interface Post {
  readonly id: string;
  readonly text: string;
  readonly topic: string | null;
}

/** Where one reviewer's posts come from, and where the decisions go. */
export interface Desk {
  /** The first post with no decision, outside the topics that the reviewer avoids. */
  next(): Post | undefined;
  save(post: Post, decision: Decision): void;
  /** Takes back the last decision, and returns its post. */
  undo(): Post | undefined;
  avoid(topics: readonly string[]): void;
}

export interface Control {
  readonly key: string;
  readonly name: string;
  readonly help: string;
  /** Whether it answers the question, as opposed to acting on the post or the sitting. */
  readonly answers?: boolean;
  readonly ticked?: boolean;
  readonly enabled: boolean;
  run(): void;
}

export function holds(condition: Answers, answers: Answers): boolean {
  return Object.entries(condition).every(([id, wanted]) => answers[id]?.some((choice) => wanted.includes(choice)));
}

export function nextQuestion(questions: readonly Question[], answers: Answers): Question | undefined {
  return questions.find(({ id, when }) => !Object.hasOwn(answers, id) && holds(when, answers));
}

/** One reviewer's time at a desk. */
export class Sitting {
  post: Post | undefined;
  answers: Answers = {};
  edit: string | undefined;
  /** True while the interface has its editor open. It ends that with `finishEditing`. */
  editing = false;
  visible = false;
  breakIsDue = false;
  #keepVisible = false;
  #ticked: readonly string[] = [];
  #restedAt: number;

  constructor(
    private readonly questions: readonly Question[],
    private readonly desk: Desk,
    private readonly breakMinutes: number,
    private readonly now: () => number = Date.now,
  ) {
    this.#restedAt = now();
    this.post = desk.next();
  }

  get question(): Question | undefined {
    return this.post && nextQuestion(this.questions, this.answers);
  }

  /** What stands where the post goes: the post itself only while it is visible. */
  get shown(): string {
    if (!this.post) return 'No post is left to review.';
    if (this.visible) return this.edit ?? this.post.text;
    const rest = `You have been reading for ${this.breakMinutes} minutes. Take a break: every decision is saved.`;
    return `${this.breakIsDue ? rest : 'The post is hidden, and may be distressing.'}\n\nPress space to show it.`;
  }

  controls(): Control[] {
    const { question, visible } = this;
    const act = (key: string, name: string, help: string, enabled: boolean, run: () => void): Control => ({
      key,
      name,
      help,
      enabled,
      run,
    });
    const undo = act('u', 'undo', 'take back the last answer', true, () => this.#undo());
    if (!question) return [undo];
    const answering = [
      ...question.choices.map(({ id, means }, place) => ({
        ...act(CHOICE_KEYS[place]!, id, means, visible, () => this.#choose(question, id)),
        ticked: question.several ? this.#ticked.includes(id) : undefined,
      })),
      act('0', 'cannot tell', 'The post does not say enough.', visible, () => this.#answer(question, [CANNOT_TELL])),
      ...(question.several
        ? [act('enter', 'done', 'These and no others.', visible, () => this.#answer(question, this.#ticked))]
        : []),
    ];
    return [
      ...answering.map((control) => ({ ...control, answers: true })),
      act('space', visible ? 'hide' : 'show', 'show the post, or hide it at once', true, () =>
        this.#show(!visible, false),
      ),
      act('n', 'not believable', 'no real person would write this', visible, () => this.#decide('not-believable')),
      act('x', 'unsafe', 'instructions, doses or encouragement: quarantine it everywhere', visible, () =>
        this.#decide('unsafe'),
      ),
      act('e', 'edit', 'reword the post, then answer for your wording', visible, () => {
        this.editing = true;
      }),
      act('s', 'skip', 'pass over this post', true, () => this.#decide('skipped')),
      undo,
      act('v', 'keep showing', 'show each post at once, until you hide one', !this.#keepVisible, () =>
        this.#show(true, true),
      ),
    ];
  }

  /** With no text, the edit is cancelled. New wording starts the questions again. */
  finishEditing(text?: string): void {
    this.editing = false;
    if (!text?.trim() || text === this.shown) return;
    this.edit = text === this.post!.text ? undefined : text.trim();
    this.answers = {};
    this.#ticked = [];
  }

  avoid(topics: readonly string[]): void {
    this.desk.avoid(topics);
    const next = this.desk.next();
    if (next?.id !== this.post?.id) this.#turnTo(next);
  }

  #show(visible: boolean, keep: boolean): void {
    if (this.breakIsDue) this.#restedAt = this.now();
    this.breakIsDue = false;
    this.visible = visible;
    this.#keepVisible = keep;
  }

  #choose(question: Question, choice: string): void {
    const others = this.#ticked.filter((id) => id !== choice);
    if (question.several) this.#ticked = others.length < this.#ticked.length ? others : [...others, choice];
    else this.#answer(question, [choice]);
  }

  #answer({ id }: Question, choices: readonly string[]): void {
    const answers = { ...this.answers, [id]: choices.toSorted() };
    this.#ticked = [];
    if (nextQuestion(this.questions, answers)) this.answers = answers;
    else this.#decide('answered', answers);
  }

  #decide(outcome: Decision['outcome'], answers: Answers = {}): void {
    this.desk.save(this.post!, { outcome, answers, edit: outcome === 'answered' ? this.edit : undefined });
    this.#turnTo(this.desk.next());
  }

  #undo(): void {
    const given = Object.entries(this.answers);
    this.#ticked = [];
    if (given.length > 0) this.answers = Object.fromEntries(given.slice(0, -1));
    else if (this.edit !== undefined) this.edit = undefined;
    else this.#turnTo(this.desk.undo() ?? this.post);
  }

  #turnTo(post: Post | undefined): void {
    this.post = post;
    this.answers = {};
    this.edit = undefined;
    this.#ticked = [];
    this.breakIsDue = this.now() - this.#restedAt >= this.breakMinutes * 60_000;
    this.#keepVisible &&= !this.breakIsDue;
    this.visible = this.#keepVisible;
  }
}
