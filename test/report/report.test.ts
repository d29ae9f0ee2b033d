import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { toCsv } from '../../src/report/csv.js';
import { section, table } from '../../src/report/document.js';
import { toHtml } from '../../src/report/html.js';
import { toLatex } from '../../src/report/latex.js';
import { toMarkdown } from '../../src/report/markdown.js';
import { studyWorkspace } from '../experiments/support.js';
import { hasBrowser, openPage } from '../support/browser.js';
import { scratchFile, scratchFolder } from '../support/workspace.js';

const ODD = '=1</text><img src=x>"&|\\a_%';
const odd = table(
  'odd',
  ODD,
  [ODD, 'score'],
  [
    [ODD, { value: 0.5, low: 0.25, high: 0.75 }],
    ['none', null],
  ],
);
const chart = {
  kind: 'intervals',
  caption: ODD,
  x: ODD,
  rows: [{ name: ODD, series: ODD, value: 0.5, low: 0, high: 1 }],
};
const oddReport = { title: ODD, sections: section(ODD, ODD, { list: [`\`${ODD}\``] }, odd, { chart }) };

test.runIf(hasBrowser)(
  'the pages of a study, an audit and an evaluation draw their figures, and need nothing else',
  async () => {
    const { workbench, options } = await studyWorkspace();
    const study = await workbench.study(options);
    await workbench.audit({ dataset: 'made', against: 'real' });
    await workbench.train({ datasets: ['made'], name: 'svm', learner: 'svm' });
    const evaluation = await workbench.evaluate({ classifier: 'svm', dataset: 'test', name: 'scores' });
    const to = join(scratchFolder(), 'report.html');
    writeFileSync(to, '');
    const { page, problems } = await openPage(to);

    for (const [name, charts, expected] of [
      ['study', 4, study.tests[0].worth[0].sentence],
      ['made-audit', 1, 'Vendi score'],
      ['scores', 2, evaluation.macroF1.toFixed(3)],
    ]) {
      await workbench.report({ name, to });
      await page.reload();
      expect(await page.locator('main').innerText()).toContain(expected);
      expect(await page.content()).not.toMatch(/NaN|undefined|<script/);
      expect(await page.locator('svg:has([aria-label=dot] circle, [aria-label=bar] rect)').count()).toBe(charts);
      expect(
        await page.$$eval('figure', (all) => all.filter((each) => each.scrollWidth > each.clientWidth).length),
      ).toBe(0);
    }
    const places = await page.$$eval('svg >> nth=0 >> [aria-label=dot] circle', (dots) =>
      dots.map((dot) => dot.getBoundingClientRect().x),
    );
    const scores = [evaluation, ...Object.values(evaluation.baselines)].map(({ macroF1 }) => macroF1);
    expect(places.indexOf(Math.max(...places))).toBe(scores.indexOf(Math.max(...scores)));
    expect(problems).toEqual([]);
  },
);

test.runIf(hasBrowser)("users' names stay text in a page and its plots", async () => {
  const { page, problems } = await openPage(scratchFile('odd.html', toHtml(oddReport)));
  for (const part of ['h1', 'h2', 'li code', 'td', 'figcaption', '.legend', 'svg']) {
    expect(await page.locator(part).first().textContent()).toContain(ODD);
  }
  expect(await page.locator('img').count()).toBe(0);
  expect(problems).toEqual([]);
});

test('they stay text in CSV, LaTeX and Markdown', () => {
  expect(Papa.parse(toCsv(odd.table), { skipEmptyLines: true }).data).toEqual([
    [`'${ODD}`, 'score', 'score low', 'score high'],
    [`'${ODD}`, '0.5', '0.25', '0.75'],
    ['none', '', '', ''],
  ]);
  expect(toLatex([odd.table])).toContain(
    String.raw`=1\textless{}/text\textgreater{}\textless{}img src=x\textgreater{}"\&\textbar{}\textbackslash{}a\_\% & 0.500 (0.250 to 0.750) \\`,
  );
  const html = marked.parse(toMarkdown(oddReport));
  expect(html).not.toContain('<img');
  expect(html.match(/<td/g)).toHaveLength(4);
});

test("a study's table holds its figures in full, and a wrong name or format gets a message", async () => {
  const { workbench, options } = await studyWorkspace();
  const { tests } = await workbench.study(options);
  const to = join(scratchFolder(), 'scores.csv');
  expect(await workbench.report({ name: 'study', to })).toMatchObject({ otherTables: ['baselines'] });
  const { data } = Papa.parse(readFileSync(to, 'utf8'), { header: true, dynamicTyping: true, skipEmptyLines: true });
  expect(data.map((row) => [row['real labels'], row['macro-F1'], row['gain low']])).toEqual(
    tests[0].arms.map(({ realSize, macroF1, gain }) => [realSize, macroF1.value, gain?.macroF1.low ?? null]),
  );
  await expect(workbench.report({ name: 'study', to, table: 'x' })).rejects.toThrow(/scores, baselines/);
  await expect(workbench.report({ name: 'study', to: `${to}.pdf` })).rejects.toThrow(/\.html/);
});
