import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { freePort } from '../../bench/free-port.js';
import { setUpJob } from '../../src/jobs/job.js';
import { studyWorkspace } from '../experiments/support.js';
import { hasRedis, redisServer, startWorker } from '../support/redis.js';

test.runIf(hasRedis)(
  'a study on a queue outlives a killed worker, with the result that one process gives',
  async () => {
    const { workbench, options } = await studyWorkspace();
    const queue = await redisServer();
    const first = startWorker(queue);
    const onEvent = ({ task, done }) => {
      if (task !== 'Training' || done !== 5) return;
      first.child.kill('SIGKILL');
      startWorker(queue);
    };
    const queued = await workbench.study({ ...options, queue }, { onEvent });
    expect(first.child.signalCode).toBe('SIGKILL');
    expect(queued.tests).toEqual((await workbench.study({ ...options, name: 'local' })).tests);

    const redis = new Redis(queue);
    expect(await redis.keys('understudy:shared:*')).toEqual([]);
    redis.disconnect();
  },
);

test('a Redis that is not running is named, without its password', async () => {
  const { workbench, options } = await studyWorkspace();
  const address = `127.0.0.1:${await freePort()}`;
  const { message } = await workbench
    .study({ ...options, queue: `redis://:hunter2@${address}` })
    .catch((error) => error);
  expect(message).toContain(`Cannot reach Redis at ${address}`);
  expect(message).not.toContain('hunter2');
});

test('a job can name only a job file of the package', async () => {
  await expect(setUpJob('../elsewhere/thing', {})).rejects.toThrow('no job of the kind');
});
