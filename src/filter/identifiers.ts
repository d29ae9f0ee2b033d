import { protectedSpans } from '../text/protected-spans.js';

/** Digits grouped as telephone and social security numbers are, which dates, sums and ranges of years are not. */
const PHONE_NUMBER =
  /(?<![\w$£€.,-])(?:\+\d{1,3}(?:[ .-]?\(?\d{2,5}\)?){2,4}\d\d|(?:1[ .-])?\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}|0\d{2,4}[ -]?\d{3,4}[ -]?\d{3,4}|\d{3}-\d{2}-\d{4})(?![\w-])/;
const STREET_ADDRESS =
  /\b\d{1,5} (?:[A-Z][a-z]{1,20} ){1,3}(?:Street|St|Avenue|Ave|Road|Rd|Lane|Drive|Boulevard|Blvd)\b/;

/** True for an email or web address, a handle, a telephone number or a street address. A forum's name identifies nobody. */
export function holdsIdentifier(text: string): boolean {
  return (
    protectedSpans(text).some(
      ({ kind, start, end }) => kind !== 'hashtag' && !/^\/?r\//i.test(text.slice(start, end)),
    ) ||
    (/\d/.test(text) && (PHONE_NUMBER.test(text) || STREET_ADDRESS.test(text)))
  );
}
