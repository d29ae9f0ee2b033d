import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../base/paths.js';
import type { AnswersFile } from './answers-file.js';
import type { Post, Question } from './flow.js';

/** All that a packet knows. It has no label, no provenance and nobody's answers. */
export interface PacketData extends Omit<AnswersFile, 'decisions'> {
  /** Tells this packet's saved progress from another's. */
  readonly id: string;
  readonly questions: readonly Question[];
  readonly posts: readonly Post[];
  readonly breakMinutes: number;
}

const STYLE = `
:root { color-scheme: light dark; --line: #8885; --soft: light-dark(#5b6470, #a3abb6); --accent: light-dark(#0b6375, #6cc9dc); }
* { box-sizing: border-box; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 50rem; margin: 0 auto; padding: 1rem 1.25rem 3rem; }
header, .row { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; }
h1 { font-size: 1.2rem; margin: 0 auto 0 0; color: var(--accent); }
h2 { font-size: 1.05rem; margin: 1rem 0 .5rem; }
progress { width: 100%; accent-color: var(--accent); }
button, input, textarea { font: inherit; color: inherit; }
button, input[type=text] { background: none; border: 1px solid var(--line); border-radius: 6px; padding: .35rem .7rem; }
button { cursor: pointer; text-align: left; }
button:hover:enabled, button[aria-pressed=true] { border-color: var(--accent); background: #8882; }
button[aria-pressed=true] b::after { content: " ✓"; }
button:disabled { opacity: .45; cursor: default; }
kbd { font: 600 .85rem ui-monospace, monospace; color: var(--accent); margin-right: .5rem; }
#post, textarea { display: block; width: 100%; height: 13rem; overflow: auto; margin: .5rem 0; padding: 1rem; border: 1px solid var(--line);
  border-radius: 8px; background: none; font-size: 1.1rem; white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: plaintext; }
#post.covered { color: var(--soft); background: #8881; }
#answers { display: grid; gap: .4rem; margin-bottom: 1rem; }
#answers small { display: block; }
small, .note { color: var(--soft); font-size: .875rem; }
#message { min-height: 1.5rem; font-weight: 600; }
details { margin: .5rem 0; }
details label { display: inline-block; margin: .25rem 1rem 0 0; }
[hidden] { display: none !important; }
`;

const BODY = `
<header>
  <h1>Review posts</h1>
  <label>Your name <input id="reviewer" type="text" maxlength="80" size="14" autocomplete="off"></label>
  <button id="save" type="button">Save answers</button>
</header>
<p class="note" id="count"></p>
<progress id="progress" aria-labelledby="count"></progress>
<main>
  <div id="post" tabindex="0" aria-label="The post"></div>
  <div id="editor" hidden>
    <textarea id="wording" aria-label="Your wording" spellcheck="false" autocomplete="off"></textarea>
    <div class="row"><button id="keep" type="button">Use this wording</button><button id="cancel" type="button">Cancel</button></div>
  </div>
  <div class="row" id="actions"></div>
  <h2 id="question" aria-live="polite"></h2>
  <div id="answers"></div>
</main>
<p id="message" role="status"></p>
<details id="avoiding"><summary>Topics that you would rather not read</summary><div id="topics"></div></details>
<details><summary>Carry on from a saved file</summary><input id="load" type="file" accept=".json" aria-label="A saved file of answers"></details>
<p class="note">These posts may speak of suicide. Stop whenever you need to. This page sends nothing anywhere, and this browser
remembers your answers. When you have finished, choose Save answers and send that file to whoever gave you this page.</p>
`;

/** The compiled flow and page, as one module. */
function script(): string {
  const compiled = (name: string): string =>
    readFileSync(packagePath('dist/review', name), 'utf8').replaceAll('\r', '');
  return compiled('flow.js') + compiled('packet-page.js').replace(/^import .*$/gm, '');
}

/** One page that works offline. Its policy allows its own script and style, and no request at all. */
export function packetPage(data: PacketData): string {
  const code = script();
  const allow = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`;
  const policy = `default-src 'none'; script-src ${allow(code)}; style-src ${allow(STYLE)}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en" translate="no">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Review posts</title>
<style>${STYLE}</style>
</head>
<body>${BODY}
<noscript>This page needs JavaScript. Open it in a web browser.</noscript>
<script id="data" type="application/json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script type="module">${code}</script>
</body>
</html>
`;
}
