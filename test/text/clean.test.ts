import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanText } from '../../src/text/clean.js';

test.each([
  ['<p>One</p><p>Two<br/>three</p>', 'One\nTwo\nthree'],
  [
    'so <B>very</B> <a href="https://example.com/?a=1&b=2" target=_blank>tired</a> 😭 #alone',
    'so very tired 😭 #alone',
  ],
  ['a<script>if (1 < 2) go()</script> b<style>p {}</style><!-- c -->', 'a b'],
  ['Tom &amp; Jo &#39;s &#x1F622;&nbsp;x', "Tom & Jo 's 😢 x"],
  ['&amp;gt; quoted&amp;#x200B;', '> quoted'],
  ['&lt;b&gt; is a tag, &lt;3', '<b> is a tag, <3'],
  ['I donâ€™t, â€œnoâ€ cafÃ© ðŸ˜­', 'I don’t, “no” café 😭'],
])('cleans %j', (text, clean) => {
  expect(cleanText(text)).toBe(clean);
});

test.each([
  'I <3 you </3',
  'a < b and c > d',
  'a<b and c>d',
  '<sigh> <i want out> >_<',
  'R&D at example.com/?a=1&copy=2',
  'I typed <script> and the rest is mine <!-- too',
  '  São Tomé, âme, naïve\n\n👩‍👩‍👧 ',
])('leaves %j alone', (text) => {
  expect(cleanText(text)).toBe(text);
});

test('escaped text in a paragraph comes back as it was', async () => {
  const typed = fc.string({ unit: fc.constantFrom(...'<>/ ab3#"', '😭', '<b>') }).map((text) => text.trim());
  const roundTrip = (text) => cleanText(`<p>${text.replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</p>`) === text;
  await fc.assert(fc.property(typed, roundTrip), { seed: 1 });
});
