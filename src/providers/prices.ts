import { OPENAI_URL } from './addresses.js';
import type { Usage } from './provider.js';

/** US dollars for a million tokens. */
export interface Price {
  readonly input: number;
  readonly output: number;
}

export const FREE: Price = { input: 0, output: 0 };

export function costOf(usage: Usage, price: Price): number {
  return (usage.input * price.input + usage.output * price.output) / 1e6;
}

/** The price in the bundled table: the server's own if the table knows the server, or else OpenAI's. */
export async function listedPrice(model: string, address: string): Promise<Price | undefined> {
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices');
  const provider = findProvider({ providerApiUrl: address }) ?? findProvider({ providerApiUrl: OPENAI_URL });
  const listed = calcPrice({ input_tokens: 1000, output_tokens: 1000 }, model, { provider });
  return listed?.total_price ? { input: listed.input_price * 1000, output: listed.output_price * 1000 } : undefined;
}

export function formatDollars(dollars: number): string {
  const small = dollars > 0 && dollars < 0.1;
  return `$${small ? dollars.toLocaleString('en', { maximumSignificantDigits: 2 }) : dollars.toFixed(2)}`;
}
