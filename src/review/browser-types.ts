// The little of the DOM that the packet uses. TypeScript's own DOM types would replace Node's in the whole program.

export interface PageEvent {
  readonly key: string;
  readonly target: PageElement;
  readonly repeat: boolean;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly altKey: boolean;
  preventDefault(): void;
}

export interface PageElement {
  textContent: string;
  className: string;
  hidden: boolean;
  disabled: boolean;
  checked: boolean;
  value: string;
  scrollTop: number;
  ariaPressed: string | null;
  readonly files: ArrayLike<Blob>;
  onclick: (() => void) | null;
  onchange: (() => void) | null;
  append(...children: readonly (PageElement | string)[]): void;
  replaceChildren(...children: readonly PageElement[]): void;
  setAttribute(name: string, value: string): void;
  matches(selector: string): boolean;
  focus(): void;
  click(): void;
}

export interface PageDocument {
  getElementById(id: string): PageElement;
  createElement(tag: string): PageElement;
  onkeydown: ((event: PageEvent) => void) | null;
}

export interface PageStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}
