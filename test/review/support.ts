import { scratchWorkspace } from '../support/workspace.js';

/** A workspace with the synthetic dataset `posts`, in which every second post is at risk. */
export async function reviewable(count = 40, more = () => ({})) {
  const scratch = scratchWorkspace();
  const rows = Array.from({ length: count }, (_, index) => ({
    text: `${index % 2 ? 'gloomy dark hopeless' : 'sunny bright cheerful'} post number ${index}`,
    label: index % 2 ? 'suicidal' : 'non-suicidal',
    topic: index % 4 < 2 ? 'anger' : 'racism',
    origin: 'generated',
    ...more(index),
  }));
  await scratch.addDataset('posts', rows);
  const byId = new Map([...scratch.workbench.samples('posts')].map((member) => [member.id, member]));
  const review = (options = {}) => scratch.workbench.review({ dataset: 'posts', ...options });
  /** Answers the next posts of a reviewer's queue, by default with their own labels. */
  async function answer(options, answerFor = ({ label }) => label) {
    const members = (await review(options)).next.map((id) => byId.get(id));
    const decide = members.map((member, place) => `${member.id}=${answerFor(member, place)}`);
    return { members, ...(await review({ ...options, decide })) };
  }
  return { ...scratch, byId, review, answer };
}

export const opposite = ({ label }) => (label === 'suicidal' ? 'non-suicidal' : 'suicidal');
