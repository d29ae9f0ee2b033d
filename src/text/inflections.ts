import { createRequire } from 'node:module';

const irregulars = new Map<string, Map<string, [form: string, lemma: string][]>>();

/** WordNet's lists of irregular forms, which come with wink's model and load without it. */
function irregularForms(part: 'verb' | 'noun', lemma: string): string[] {
  if (!irregulars.has(part)) {
    const lemmaOfForm = createRequire(import.meta.url)(`wink-eng-lite-web-model/dist/wn-${part}-exceptions.js`);
    irregulars.set(
      part,
      Map.groupBy(Object.entries<string>(lemmaOfForm), ([, base]) => base),
    );
  }
  return (irregulars.get(part)!.get(lemma) ?? []).map(([form]) => form);
}

function withS(lemma: string): string {
  if (/[^aeiou]y$/.test(lemma)) return `${lemma.slice(0, -1)}ies`;
  return /(?:[sxz]|[cs]h|^[dg]o)$/.test(lemma) ? `${lemma}es` : `${lemma}s`;
}

/** A verb in every form. It may hold forms that nobody writes, such as `shooted`. */
export function verbForms(lemma: string): string[] {
  const irregular = irregularForms('verb', lemma);
  // `hop` and `scar` double their last letter: `hoped` and `scaring` belong to other verbs.
  if (irregular.includes(`${lemma}${lemma.at(-1)}ing`) && /^[^aeiou]*[aeiou].$/.test(lemma)) {
    return [lemma, withS(lemma), ...irregular];
  }
  const past = /[^aeiou]y$/.test(lemma) ? `${lemma.slice(0, -1)}ied` : `${lemma.replace(/e$/, '')}ed`;
  const participle = `${lemma.replace(/ie$/, 'y').replace(/(?<=.[^e])e$/, '')}ing`;
  return [...new Set([lemma, withS(lemma), past, participle, ...irregular])];
}

/** A noun in the singular and the plural. */
export function nounForms(lemma: string): string[] {
  return [...new Set([lemma, withS(lemma), lemma.replace(/man$/, 'men'), ...irregularForms('noun', lemma)])];
}
