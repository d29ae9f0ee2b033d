import type { ReactNode } from 'react';
import type { Field } from '../../steps/core/fields.js';
import { FilePicker } from '../dialogs/file-picker.js';
import { Picker } from '../dialogs/picker.js';
import { menuMakerOf, type Situation } from './choices.js';
import { LabelMap } from './label-map.js';
import { titleOf, wordsOf } from './values.js';

export function hasPicker(field: Field): boolean {
  return field.role === 'file' || menuMakerOf(field) !== undefined;
}

/** The dialog that fills a field. `query` is what the user began to type on the field. */
export function pickerFor(field: Field, situation: Situation, set: (words: string[]) => void, query = ''): ReactNode {
  const title = `Choose: ${titleOf(field)}`;
  const chosen = situation.values[field.key] ?? (field.list ? [] : wordsOf(field.default));
  if (field.role === 'file') {
    const pick = (path: string): void => set(field.list ? [...chosen, path] : [path]);
    return <FilePicker title={title} start={query || (field.list ? '' : (chosen[0] ?? ''))} onPick={pick} />;
  }
  if (field.key === 'map') return <LabelMap situation={situation} onChange={set} />;
  // `evaluate` compares several classifiers, which it takes as one word.
  const joins = situation.step === 'evaluate' && field.role === 'classifier';
  return (
    <Picker
      {...menuMakerOf(field)!(situation)}
      title={title}
      query={query}
      several={field.list || joins}
      chosen={joins ? chosen.flatMap((word) => word.split(',')) : chosen}
      onPick={(words) => set(joins ? [words.join(',')] : words)}
    />
  );
}
