import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { formatCount } from '../../base/display.js';
import { type Member, QUARANTINED } from '../../corpus/sample.js';
import type { Scheme } from '../../corpus/scheme.js';
import type { Criteria } from '../../corpus/selection.js';
import { View } from '../../steps/queries/view.js';
import { labelStyle } from '../draw/facts.js';
import { beside, inside, listRows, panel, splitAcross, splitDown } from '../draw/layout.js';
import { dim, fit, type Line, styled, widthOf, wrap } from '../draw/text.js';
import { openForm } from '../navigation.js';
import { inputLine, type Typed, textOf, typed, typingInto } from '../shell/editing.js';
import { useBody, useCursor, useWorkbench } from '../shell/hooks.js';
import { Pager } from '../shell/pager.js';
import { Screen } from '../shell/screen.js';
import { FILTERS, filterPicker, filtersLine } from './filters.js';
import { captionOf, sampleLines, textLine } from './sample.js';

interface BrowserProps {
  readonly dataset: string;
  /** Shows only these samples, such as those in a cell of a confusion matrix. */
  readonly subset?: { readonly title: string; readonly ids: ReadonlySet<string> };
}

const REDRAW_WHILE_SEARCHING_MS = 120;
const SIDE_BY_SIDE_FROM = 130;
const WIDEST_LABEL = 14;

/** Searches between frames, and draws again as the view fills. */
function useSearch(view: View): void {
  const [, redraw] = useState(0);
  useEffect(() => {
    let wanted = true;
    const search = async (): Promise<void> => {
      let drawnAt = 0;
      for await (const _ of view.search()) {
        if (!wanted) return;
        if (view.searched < view.total && performance.now() - drawnAt < REDRAW_WHILE_SEARCHING_MS) continue;
        redraw((count) => count + 1);
        drawnAt = performance.now();
      }
    };
    // The key that changed the view is answered first.
    const start = setImmediate(search);
    return () => {
      wanted = false;
      clearImmediate(start);
    };
  }, [view]);
}

function rowOf(member: Member | undefined, scheme: Scheme, restoring: readonly string[]): Line {
  if (!member) return dim('no longer available');
  const { id, label, text, parent } = member;
  const margin = Math.min(WIDEST_LABEL, Math.max(...scheme.labels.map(({ name }) => widthOf(name))));
  const mark = restoring.includes(id) ? styled('good', '✓ ') : parent !== null && dim('└ ');
  return [styled(labelStyle(label, scheme), fit(label ?? '–', margin)), '  ', mark, text];
}

export function Browser({ dataset, subset }: BrowserProps): ReactNode {
  const workbench = useWorkbench();
  const body = useBody();
  const [details] = useState(() => workbench.find(dataset)!.dataset!);
  const [criteria, setCriteria] = useState<Criteria>({});
  const [search, setSearch] = useState<Typed>();
  const [restoring, setRestoring] = useState<readonly string[]>([]);
  const [whole] = useState(() => View.of(workbench.session.workspace, dataset));
  const view = useMemo(() => whole.narrowed({ ...criteria, ids: subset?.ids }), [whole, criteria, subset]);
  useSearch(view);

  const wide = body.width >= SIDE_BY_SIDE_FROM;
  const [first, second] = wide ? splitAcross(body, body.width * 0.55) : splitDown(body, body.height * 0.6);
  const list = { ...inside(first), height: inside(first).height - 1 };
  const cursor = useCursor(view.count, list.height);
  const member = view.at(cursor.index);
  const parent = member && view.parentOf(member);
  const { scheme } = details;

  const change = (next: Criteria): void => {
    setCriteria(next);
    cursor.moveTo(0);
  };
  const type = (next: Typed): void => {
    setSearch(next);
    if (textOf(next) !== (criteria.search ?? '')) change({ ...criteria, search: textOf(next) || undefined });
  };
  const open = (shown: Member): void => {
    const linesFor = (width: number): Line[] => sampleLines(shown, parent, width);
    workbench.open(<Pager title={`${dataset} › sample`} heading={captionOf(shown, scheme)} linesFor={linesFor} />);
  };
  const restore = ({ id }: Member): void =>
    setRestoring(restoring.includes(id) ? restoring.filter((other) => other !== id) : [...restoring, id]);
  // Restoring adds to all the kept samples: the filters only served to find the dropped ones.
  const selection = restoring.length > 0 ? { restore: restoring } : criteria;
  const narrowed = Object.values(criteria).some(Boolean);
  const searching = [
    { keys: 'enter', hint: 'keep the search', run: () => setSearch(undefined) },
    { keys: 'esc', hint: 'drop it', run: () => [type(typed()), setSearch(undefined)] },
  ];
  const browsing = [
    member && { keys: 'enter', hint: 'open', help: 'the whole sample, with its provenance', run: () => open(member) },
    member?.dropped != null && {
      keys: 'r',
      hint: 'restore',
      help: 'mark this dropped sample to be taken back',
      run: () => restore(member),
    },
    !subset &&
      (narrowed || restoring.length > 0) && {
        keys: 's',
        hint: restoring.length > 0 ? `save with ${restoring.length} restored` : 'save view',
        run: () => openForm(workbench, { step: 'select', options: { dataset, ...selection } }),
      },
    narrowed && { keys: 'esc', hint: 'clear', help: 'clear the search and filters', run: () => change({}) },
    { keys: narrowed ? 'q' : 'esc q', hint: narrowed ? undefined : 'back', help: 'back', run: () => workbench.back() },
    { keys: '/', hint: 'search', run: () => setSearch(typed(criteria.search)) },
    ...FILTERS.map((filter) => ({
      keys: filter.key,
      hint: Object.keys(details[filter.counts]).length > 0 ? filter.field : undefined,
      help: `filter by ${filter.title}`,
      run: () => workbench.openDialog(filterPicker(filter, details, criteria, change)),
    })),
  ];

  const words = search ? inputLine(search, list.width >> 1) : criteria.search;
  const quarantined = details.dropped[QUARANTINED];
  const usual = dim(
    'all kept samples',
    quarantined !== undefined && `; ${formatCount(quarantined)} quarantined are never shown`,
  );
  const heading =
    search || narrowed ? [filtersLine(criteria), words && [styled('accent', '/ '), words]] : (subset?.title ?? usual);
  const done = view.searched === view.total;
  const place = `${view.count > 0 ? formatCount(cursor.index + 1) : 0} of ${formatCount(view.count)}`;
  const footer = done ? place : `${place} so far, searching ${Math.floor((100 * view.searched) / view.total)}%`;
  const rows = listRows(view.count, cursor.index, list, (row) => rowOf(view.at(row), scheme, restoring));
  const upper = panel({ ...first, title: dataset, footer, focused: true }, [
    heading,
    ...(view.count === 0 && done ? ['', dim('No sample fits.')] : rows),
  ]);
  const { width, height } = inside(second);
  const lower = panel(
    { ...second, title: member && captionOf(member, scheme), footer: parent && 'changes from its parent' },
    member ? wrap(textLine(member, parent), width, height) : [],
  );
  return (
    <Screen
      title={dataset}
      lines={wide ? beside(upper, lower) : [...upper, ...lower]}
      keys={[...(search ? searching : browsing), ...cursor.keys]}
      typing={search && typingInto(search, type)}
    />
  );
}
