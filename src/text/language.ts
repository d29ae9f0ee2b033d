/** Common English words that are rare in other languages. `a`, `no`, `me`, `in`, `so` and `die` are not. */
const PLAINLY_ENGLISH = new Set(
  `the and you your youre that thats this with have has had not but what when why how who they them their there she his
  him it its my myself im ive dont cant didnt doesnt wont just like are were been being would could should about from
  because really feel know think want wanna gonna going get got can out all one life people never always anymore
  everything nothing something someone some more much very good love thank thanks please sorry here now today time
  only even still than then these those our does did make need help way too any lol yeah omg idk`.split(/\s+/),
);

/** With fewer words than this, detectors take slang such as "wanna die" for another language. */
const FEWEST_WORDS_TO_JUDGE = 6;
const PLAIN_ENGLISH_SHARE = 0.15;
/** English must score below this share of the best language's score. */
const CLEAR_MARGIN = 0.8;
const SAMPLE_LENGTH = 2000;

const NOT_LATIN_LETTER = /[^\P{L}\p{Script=Latin}]/gu;
const LATIN_WORD = /\p{Script=Latin}+/gu;
const NOT_PROSE = /https?:\S+|[@#]\w+|['’]/g;

/** True only when a text is confidently in another language. Short text in Latin script never is. */
export async function isNonEnglish(text: string): Promise<boolean> {
  const sample = sampleOf(text).normalize('NFKC').replace(NOT_PROSE, '').toLowerCase();
  const words = sample.match(LATIN_WORD) ?? [];
  const english = words.filter((word) => PLAINLY_ENGLISH.has(word)).length;
  if (english > 0 && english >= words.length * PLAIN_ENGLISH_SHARE && words.length >= FEWEST_WORDS_TO_JUDGE)
    return false;

  const otherLetters = sample.match(NOT_LATIN_LETTER) ?? [];
  // A face such as ಠ_ಠ repeats one letter.
  if (new Set(otherLetters).size > 1 && otherLetters.length > words.join('').length) return english < 2;
  if (new Set(words).size < FEWEST_WORDS_TO_JUDGE) return false;

  const { eld } = await import('eld/small');
  const detected = eld.detect(sample);
  if (detected.language === 'en' || !detected.isReliable()) return false;
  const scores = detected.getScores();
  return (scores.en ?? 0) < scores[detected.language]! * CLEAR_MARGIN;
}

/** Both ends of a long text, so that a foreign greeting or signature does not decide. */
function sampleOf(text: string): string {
  if (text.length <= SAMPLE_LENGTH) return text;
  return `${text.slice(0, SAMPLE_LENGTH / 2)} ${text.slice(-SAMPLE_LENGTH / 2)}`;
}
