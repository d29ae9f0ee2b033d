import { UsageError } from '../base/errors.js';

export const OPENAI_URL = 'https://api.openai.com/v1';
export const ADDRESS_RULE = 'use an http:// or https:// address with no user name, password or query';

/** Addresses are stored and shown, so one must have no room for a secret. */
export function isPlainAddress(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, search, hash } = new URL(text);
  return /^https?:$/.test(protocol) && username + password + search + hash === '';
}

export function isLoopback(address: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
}

function normalised(address: string): string {
  const url = new URL(address);
  if (url.hostname === '0.0.0.0' || url.hostname === '[::]') url.hostname = '127.0.0.1';
  return url.href.replace(/\/+$/, '');
}

function fromVariable(variable: string, fallback: string, complete = (entry: string): string => entry): string[] {
  const addresses = (process.env[variable]?.trim() || fallback).split(',').map((entry) => complete(entry.trim()));
  if (!addresses.every(isPlainAddress)) throw new UsageError(`${variable}: ${ADDRESS_RULE}.`);
  return addresses.map(normalised);
}

export function openaiAddresses(given: readonly string[] = []): string[] {
  return given.length > 0 ? given.map(normalised) : fromVariable('OPENAI_BASE_URL', OPENAI_URL);
}

export function ollamaAddresses(given: readonly string[] = []): string[] {
  return given.length > 0 ? given.map(normalised) : fromVariable('OLLAMA_HOST', '127.0.0.1', completeOllamaHost);
}

/** Reads `box`, `box:1234` and `:1234` as Ollama itself does. */
function completeOllamaHost(host: string): string {
  if (host.includes('://')) return host;
  if (host === 'ollama.com') return 'https://ollama.com';
  return `http://${host.startsWith(':') ? '127.0.0.1' : ''}${host}${/:\d+$/.test(host) ? '' : ':11434'}`;
}

/** The OPENAI_ variables belong to the servers in OPENAI_BASE_URL, or else to OpenAI's. No flag or recipe changes that. */
export function isOwnServer(address: string): boolean {
  return openaiAddresses().some((own) => new URL(own).origin === new URL(address).origin);
}

export function openaiKeyFor(address: string): string | undefined {
  return (isOwnServer(address) && process.env.OPENAI_API_KEY?.trim()) || undefined;
}
