import { spawn, spawnSync } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { freePort } from '../../bench/free-port.js';
import { startCommand } from './command.js';

export const hasRedis = Boolean(process.env.CI) || !spawnSync('redis-server', ['--version']).error;

/** A real Redis on a loopback port, for one test. */
export async function redisServer() {
  const port = await freePort();
  const server = spawn('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', '']);
  onTestFinished(() => server.kill('SIGKILL'));
  await new Promise((resolve, reject) => {
    server.on('error', reject).stdout.on('data', (chunk) => String(chunk).includes('Ready to accept') && resolve());
  });
  return `redis://127.0.0.1:${port}`;
}

export function startWorker(queue) {
  const worker = startCommand('', ['worker', '--queue', queue, '--threads', '1']);
  onTestFinished(() => worker.child.kill('SIGKILL'));
  return worker;
}
