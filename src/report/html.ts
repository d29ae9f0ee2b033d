import { escapeUTF8 as escaped } from 'entities/escape';
import { draw } from './charts.js';
import {
  type Block,
  type Cell,
  type Chart,
  cellParts,
  isNumeric,
  type Report,
  type Table,
  withCode,
} from './document.js';

/** Plot styles its marks inline. Nothing may be run or fetched. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.7rem; line-height: 1.2 }
h2 { font-size: 1.25rem; margin-top: 2.5rem; padding-bottom: .2rem; border-bottom: 1px solid #ccc }
li { margin: .4rem 0 }
code { font-size: .88em; background: #f1f1f1; padding: .1em .3em; border-radius: 3px }
figure { margin: 1.5rem 0; overflow-x: auto; break-inside: avoid }
figcaption { font-size: .9rem; color: #444; margin-bottom: .5rem }
svg { min-width: 36rem }
table { border-collapse: collapse; font-size: .88rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .7rem; text-align: left; border-bottom: 1px solid #e4e4e4 }
th { border-bottom: 2px solid #555; vertical-align: bottom }
.number { text-align: right }
td { vertical-align: top }
td.number { white-space: nowrap }
small { display: block; color: #555 }
.legend { font-size: .88rem; margin: 0 }
.legend span { display: inline-block; margin-right: 1.2rem }
`;

function prose(text: string): string {
  return withCode(text, escaped, (code) => `<code>${escaped(code)}</code>`);
}

function figure(caption: string, content: string): string {
  return `<figure><figcaption>${escaped(caption)}</figcaption>\n${content}</figure>`;
}

function tableOf(table: Table): string {
  const classes = table.header.map((_, column) => (isNumeric(table, column) ? ' class="number"' : ''));
  const cellOf = (cell: Cell): string => {
    const [text, interval] = cellParts(cell);
    return escaped(text) + (interval ? ` <small>${interval}</small>` : '');
  };
  const row = (tag: string, cells: readonly Cell[]): string =>
    `<tr>${cells.map((cell, column) => `<${tag}${classes[column]}>${cellOf(cell)}</${tag}>`).join('')}</tr>`;
  const body = table.rows.map((cells) => row('td', cells)).join('\n');
  return figure(table.caption, `<table><thead>${row('th', table.header)}</thead><tbody>\n${body}</tbody></table>`);
}

function chartOf(chart: Chart, colours: Map<string, string>): string {
  const { svg, legend } = draw(chart, colours);
  const keys = legend.map(({ name, colour }) => `<span><b style="color:${colour}">●</b> ${escaped(name)}</span>`);
  return figure(
    chart.caption,
    `<p class="legend">${keys.join('')}</p><div role="img" aria-label="${escaped(chart.caption)}">${svg}</div>`,
  );
}

/** One page that needs no other file, no script and no network. */
export function toHtml({ title, sections }: Report): string {
  const colours = new Map<string, string>();
  const htmlOf = (block: Block): string => {
    if (typeof block === 'string') return `<p>${prose(block)}</p>`;
    if ('list' in block) return `<ul>${block.list.map((item) => `<li>${prose(item)}</li>`).join('\n')}</ul>`;
    return 'table' in block ? tableOf(block.table) : chartOf(block.chart, colours);
  };
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
</head>
<body><main>
<h1>${escaped(title)}</h1>
${sections.flatMap(({ heading, blocks }) => [`<h2>${escaped(heading)}</h2>`, ...blocks.map(htmlOf)]).join('\n')}
</main></body>
</html>
`;
}
