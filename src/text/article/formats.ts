export const ARTICLE_FORMATS = ['text', 'markdown', 'html'] as const;
export type ArticleFormat = (typeof ARTICLE_FORMATS)[number];

/** The format that a file's name says. Where it says none, as for standard input, an opening tag means HTML. */
export function formatOfArticle(path: string, source: string): ArticleFormat {
  if (/\.(?:md|mdx|markdown)$/i.test(path)) return 'markdown';
  if (/\.x?html?$/i.test(path)) return 'html';
  return /^\s*<(?:[!?]|[a-z][a-z\d]*[\s>])/i.test(source) ? 'html' : 'text';
}
