/** The characters that Windows-1252 has for the bytes from 0x80 to 0x9f. */
const HIGH_BYTES = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const TAIL = `[\x80-\xbf${HIGH_BYTES}]`;

/** Accented letters, punctuation and emoji. A closing quotation mark has often lost its last byte, which has no character. */
const GARBLED = new RegExp(`[ÂÃ]${TAIL}|[âï]${TAIL}{2}|ðŸ${TAIL}{2}|â€`, 'g');

/** Mends UTF-8 that was once read as Windows-1252, as in much scraped data: `donâ€™t` would hide a negation. */
export function mendMojibake(text: string): string {
  return text.replace(GARBLED, (garbled) => {
    if (garbled === 'â€') return '”';
    const bytes = Array.from(garbled, (character) =>
      HIGH_BYTES.includes(character) ? 0x80 + HIGH_BYTES.indexOf(character) : character.charCodeAt(0),
    );
    return Buffer.from(bytes).toString();
  });
}
