import type { ReactNode } from 'react';
import type { FilePreview } from '../../steps/data/preview.js';
import { factLines } from '../draw/facts.js';
import { beside, inside, panel, splitAcross } from '../draw/layout.js';
import { dim, type Line, styled, wrap } from '../draw/text.js';
import { launch } from '../navigation.js';
import { type Loaded, useBody, useLoaded, useWorkbench } from '../shell/hooks.js';
import { Screen } from '../shell/screen.js';
import { fieldsPanel, formFooter } from './form-view.js';
import { mappingLines } from './label-map.js';
import { type FormProps, useForm } from './use-form.js';

const PREVIEW_DELAY_MS = 200;

function previewLines(
  { value, problem, loading }: Loaded<FilePreview>,
  pairs: readonly string[],
  width: number,
): Line[] {
  if (!value) return wrap(problem ? styled('warn', problem) : dim(loading ? 'Reading…' : 'Choose a file.'), width);
  const { columns, used, scheme, values } = value;
  const facts = factLines(
    [
      ['columns', columns.join(', ')],
      ['text', used?.text.join(', ')],
      ['label', used?.label],
      ['group', used?.group],
      ['scheme', used?.label && scheme],
    ],
    width,
  );
  const warning = value.problem ? [...wrap(styled('warn', value.problem), width), ''] : [];
  return [...warning, ...facts, '', ...mappingLines(values, pairs, width)];
}

/** The form of any step. That of `import` also shows what it makes of the file. */
export function Form(props: FormProps): ReactNode {
  const workbench = useWorkbench();
  const body = useBody();
  const { step } = props.call;
  const form = useForm(props, (call) => launch(workbench, call));
  const previews = step === 'import';
  const inputs = previews && JSON.stringify({ ...form.values, name: undefined });
  const preview = useLoaded(async (work) => (previews ? form.preview(work) : undefined), [inputs], PREVIEW_DELAY_MS);

  const footer = formFooter(form, body.width);
  const room = { width: body.width, height: body.height - footer.length };
  const [left, right] = splitAcross(room, previews ? body.width * 0.55 : body.width);
  const fields = fieldsPanel(form, left);
  const file = previews
    ? panel({ ...right, title: 'The file' }, previewLines(preview, form.values.map ?? [], inside(right).width))
    : [];
  return <Screen title={step} lines={[...beside(fields, file), ...footer]} keys={form.keys} typing={form.typing} />;
}
