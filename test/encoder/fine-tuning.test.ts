import { cpSync, existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/base/random.js';
import { unwatched } from '../../src/base/work.js';
import { createLearner } from '../../src/classify/learners.js';
import { loadScheme } from '../../src/corpus/scheme.js';
import { readCheckpoint } from '../../src/neural/encoder/checkpoint.js';
import { Weights } from '../../src/neural/safetensors.js';
import { fineTune } from '../../src/neural/training/fine-tune.js';
import { slotsPerPass } from '../../src/neural/training/plan.js';
import { studyWorkspace } from '../experiments/support.js';
import { command } from '../support/command.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';
import { DEVICE, inputs, reference, tinyModel } from './fixtures.js';

const MOODS = { 'non-suicidal': ['happy', 'glad', 'fine', 'calm'], suicidal: ['sad', 'tired', 'empty', 'hopeless'] };
const SETTINGS = { learningRate: 0.02, epochs: 8, batchSize: 8, dropout: 0.02, device: DEVICE };
const spec = `transformer:${tinyModel('distilbert').folder}`;

function posts(count, stream = 'posts') {
  const random = new Random(stream);
  return Array.from({ length: count }, (_, index) => {
    const label = index % 2 ? 'suicidal' : 'non-suicidal';
    const sentence = () => `${random.pick(['i am', 'i feel so', 'the day was'])} ${random.pick(MOODS[label])} .`;
    // Some are longer than the window.
    const text = Array.from({ length: index % 9 ? 1 + random.below(3) : 12 }, sentence).join(' ');
    return { text, label, weight: 1, group: `${stream} ${index}`, real: true };
  });
}

function fit(examples, settings = {}, { scheme = 'binary', learner = spec, validation = [] } = {}) {
  const data = { scheme: loadScheme(scheme), examples, validation, unlabelled: [] };
  return createLearner(learner, { ...SETTINGS, ...settings }).fit(data, { ...unwatched, seed: 0 });
}

function job(changes = {}, settings = {}) {
  const numbered = (examples) => examples.map((post) => ({ ...post, label: Number(post.label === 'suicidal') }));
  return {
    model: tinyModel('bert'),
    labelCount: 2,
    texts: numbered(posts(32)),
    validation: numbered(posts(10, 'validation')),
    settings: { ...SETTINGS, epochs: 4, dropout: 0.1, ...settings },
    seed: 3,
    folder: scratchFolder(),
    ...changes,
  };
}

function watching(onEvent = () => {}) {
  const controller = new AbortController();
  const events = [];
  const emit = (event) => {
    events.push(event);
    onEvent(event, controller);
  };
  return { events, signal: controller.signal, emit };
}

describe('the transformer learner', () => {
  test('applies a cost however short the run', async () => {
    const examples = posts(8).map((post) => ({ ...post, weight: post.label === 'suicidal' ? 10 : 1 }));
    const riskWith = async (weighted) => {
      const classifier = await fit(weighted, { epochs: 1, learningRate: 1e-7 });
      const [[safe, atRisk]] = await classifier.probabilities(['the day was'], unwatched);
      return atRisk / safe;
    };
    expect((await riskWith(examples)) / (await riskWith(posts(8)))).toBeCloseTo(10, 1);
  });

  test('learns a task, also from posts longer than the window, and reads them to the end', async () => {
    const classifier = await fit(posts(96), {}, { validation: posts(20, 'validation') });
    const unseen = posts(40, 'unseen');
    const texts = [...unseen.map(({ text }) => text), 'i am glad . '.repeat(6) + 'i am sad . '.repeat(30)];
    const risks = (await classifier.probabilities(texts, unwatched)).map((row) => row[1] > 0.5);
    expect(risks).toEqual([...unseen.map(({ label }) => label === 'suicidal'), true]);
  });

  test('follows the weights where labels disagree, and never answers with a label that it lacked', async () => {
    const examples = posts(64).map((post, index) => ({
      ...post,
      text: 'i am so very tired',
      label: index % 2 ? 'high' : 'none',
      weight: index % 2 ? 9 : 1,
    }));
    const classifier = await fit(examples, {}, { scheme: 'risk' });
    const [row] = await classifier.probabilities(['i am so very tired'], unwatched);
    expect(row).toEqual([expect.closeTo(0.1, 1), 0, 0, expect.closeTo(0.9, 1)]);
  });

  test('stops with the cause and a remedy', async () => {
    const decoder = join(scratchFolder(), 'model');
    cpSync(tinyModel('bert').folder, decoder, { recursive: true });
    writeFileSync(join(decoder, 'config.json'), '{"model_type": "gpt2"}');
    await expect(fit(posts(8), {}, { learner: `transformer:${decoder}` })).rejects.toThrow(/"gpt2".*distilbert/);
    await expect(fit(posts(1))).rejects.toThrow(/only the label/);
    await expect(fit(posts(64), { learningRate: 1000 })).rejects.toThrow(/diverged.*--learning-rate/);
    await expect(fit(posts(8), { window: 100 })).rejects.toThrow(/at most 24 tokens/);
    const onCpu = job({}, { device: 'cpu' });
    expect(() => slotsPerPass(onCpu, readCheckpoint(onCpu.model), 1000)).toThrow(/GB of memory.*smaller model/);
  });

  test.each([
    ['transformer', { model_type: 'gpt2' }, /"gpt2"/],
    ['embedding', { model_type: 'gpt2' }, /"gpt2"/],
    ['transformer', { position_embedding_type: 'relative_key' }, /position_embedding_type/],
    ['transformer', { num_hidden_layers: 3 }, /have no/],
  ])('a later %s with %j stops a committee or a study before anything trains', async (kind, settings, message) => {
    const bad = join(scratchFolder(), 'model');
    cpSync(tinyModel('bert').folder, bad, { recursive: true });
    const config = join(bad, 'config.json');
    writeFileSync(config, JSON.stringify({ ...JSON.parse(readFileSync(config, 'utf8')), ...settings }));
    const learners = [`transformer:${tinyModel('bert').folder}`, `${kind}:${bad}`];
    const { workbench, options } = await studyWorkspace();
    const tasks = [];
    const watcher = { onEvent: ({ task }) => tasks.push(task) };
    const committee = { datasets: ['real'], name: 'panel', learner: `committee:${learners}` };
    await expect(workbench.train(committee, watcher)).rejects.toThrow(message);
    await expect(workbench.study({ ...options, learner: learners }, watcher)).rejects.toThrow(message);
    expect(tasks.filter((task) => ['Fine-tuning', 'Training'].includes(task))).toEqual([]);
  });
});

describe('the training loop', () => {
  const interrupt = async (task) => {
    const work = watching((event, controller) => event.done === 10 && controller.abort());
    await expect(fineTune(task, work, 0)).rejects.toThrow(/abort/i);
  };

  test('resumes to exactly the weights of an unbroken run', async () => {
    const whole = await fineTune(job(), unwatched);
    const task = job();
    await interrupt(task);
    const work = watching();
    const resumed = await fineTune(task, work);
    expect(work.events.find(({ curve }) => curve === 'loss').x).toBe(11);
    expect(readFileSync(resumed.path).equals(readFileSync(whole.path))).toBe(true);
    expect(readFileSync((await fineTune(job({ seed: 4 }), unwatched)).path).equals(readFileSync(whole.path))).toBe(
      false,
    );
  });

  test('starts again if its checkpoint is damaged', async () => {
    const task = job();
    await interrupt(task);
    truncateSync(join(task.folder, 'state-10.safetensors'), 5000);
    const work = watching();
    await fineTune(task, work);
    expect(work.events.find(({ curve }) => curve === 'loss').x).toBe(1);
  });

  test('stops once validation stops improving, and keeps the best weights', async () => {
    const task = job({}, { epochs: 30, patience: 2 });
    const contrary = task.validation.map((text) => ({ ...text, label: 1 - text.label }));
    const work = watching();
    const { path } = await fineTune({ ...task, validation: contrary }, work);
    const checks = work.events.filter(({ curve }) => curve === 'validation error');
    const best = checks.reduce((best, check) => (check.y < best.y ? check : best));
    expect(checks.at(-3)).toBe(best);
    expect(path).toContain(`weights-${best.x}.`);
  });
});

describe('folders', () => {
  const predictions = async (workspace, name) => {
    const { stdout } = await command(workspace, ['predict', name, '-', '--json'], { input: 'i am sad\ni am glad\n' });
    return stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  };

  test('an export is a whole Hugging Face model with an ONNX file, and imports to the same answers', async () => {
    const { workbench, folder, addDataset } = scratchWorkspace();
    const pretrained = tinyModel('deberta-v2');
    await addDataset('posts', posts(96));
    await workbench.train({
      datasets: ['posts'],
      name: 'own',
      learner: `transformer:${pretrained.folder}`,
      ...SETTINGS,
    });
    const to = join(scratchFolder(), 'exported');
    await workbench.export({ name: 'own', to });

    expect(readdirSync(to)).toEqual(expect.arrayContaining(['README.md', 'model.onnx', 'tokenizer.json']));
    expect(JSON.parse(readFileSync(join(to, 'config.json'), 'utf8'))).toMatchObject({
      architectures: ['DebertaV2ForSequenceClassification'],
      id2label: { 0: 'non-suicidal', 1: 'suicidal' },
    });
    const [before, after] = [pretrained, { name: to, folder: to }].map(Weights.of);
    const shapes = (weights) => [...weights.values()].map(({ name, shape }) => `${name} ${shape}`).sort();
    expect(shapes(after)).toEqual(shapes(before).map((line) => line.replace(/^(classifier\S+) 3/, '$1 2')));
    // The last word never occurs, so weight decay alone has moved it.
    const lastNumber = (weights) => weights.need('deberta.embeddings.word_embeddings.weight').read().at(-1);
    expect(lastNumber(after) / lastNumber(before)).toBeCloseTo(Math.exp(-0.01 * 0.01 * 96), 3);

    await workbench.import({ file: to, name: 'again' });
    const answers = await predictions(folder, 'own');
    expect(answers.map(({ label }) => label)).toEqual(['suicidal', 'non-suicidal']);
    expect(await predictions(folder, 'again')).toEqual(answers);
  });

  test.each([
    ['config.json', '"num_attention_heads": 2', '"num_attention_heads": 3', /heads do not divide/],
    ['config.json', '"model_type"', '"problem_type": "regression", "model_type"', /problem_type/],
    ['tokenizer.json', '"home":', '"extra":33,"home":', /more words than its weights/],
  ])('a folder whose %s does not fit is refused', async (name, from, to, message) => {
    const file = scratchFolder();
    cpSync(tinyModel('bert').folder, file, { recursive: true });
    writeFileSync(join(file, name), readFileSync(join(file, name), 'utf8').replace(from, to));
    await expect(scratchWorkspace().workbench.import({ file, name: 'theirs' })).rejects.toThrow(message);
  });

  test('a model from elsewhere needs its labels named, and can then vote in a committee', async () => {
    const { workbench, folder, addDataset } = scratchWorkspace();
    const file = tinyModel('roberta').folder;
    await expect(workbench.import({ file, name: 'theirs' })).rejects.toThrow(/--map "LABEL_0=LABEL"/);
    const map = ['LABEL_0=suicidal', 'LABEL_1=non-suicidal', 'LABEL_2=suicidal'];
    await workbench.import({ file, name: 'theirs', map });
    await addDataset('posts', posts(40));
    await workbench.train({ datasets: ['posts'], name: 'both', learner: 'committee:theirs,svm' });

    const logits = reference('roberta', 'logits').subarray(3, 6).map(Math.exp);
    const words = ['predict', 'theirs', scratchFile('post.txt', inputs.texts[1]), '--json'];
    const { probabilities } = JSON.parse((await command(folder, words)).stdout);
    expect(probabilities['non-suicidal']).toBeCloseTo(logits[1] / (logits[0] + logits[1] + logits[2]), 1.5);
    expect(Object.keys((await predictions(folder, 'both'))[0].votes)).toEqual(['theirs', 'svm']);
    await workbench.export({ name: 'both', to: join(folder, 'out'), includeReal: true });
    expect(existsSync(join(folder, 'out/member-1/model.onnx'))).toBe(true);
  });
});
