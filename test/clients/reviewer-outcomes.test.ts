import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { setUpClient, tryAsync } from './support/clients.js';
import { answerOf, pass, reviewers, setUpReviewer } from './support/reviewing.js';
import { usage } from './support/wire-formats.js';

const unavailable = (text: string | RegExp) => ({
  kind: 'unavailable',
  message: expect.stringMatching(text),
});

describe.each(reviewers)('%s', (name) => {
  test('passes a change through `review-gate review`, which reports its tokens', async () => {
    const project = new Project({ config: { reviewer: { use: name, model: 'chosen-model' } } });
    const model = await setUpClient(project, name);
    model.script(answerOf(name, pass));
    project.edit('a.js', 'a line to review');
    project.refuses('git commit -am x');

    expect(await tryAsync(project, 'review-gate review')).toMatchObject({ status: 0 });

    project.allows('git commit -am x');
    expect(JSON.parse(project.run('review-gate log --json'))).toMatchObject([{ tokens: usage }]);
    expect(model.paths[0] + model.requests[0]).toContain('chosen-model');
    expect(model.received).toContain('+a line to review');
    expect(model.received).toContain('blocker');
  });

  test('gives a finding', async () => {
    const { model, ask, answer } = await setUpReviewer(name);
    const findings = [
      {
        severity: 'major',
        file: '@app/a.js',
        line: 3,
        quote: 'i <= n',
        title: 'Off by one',
        detail: 'Use <.',
      },
    ];
    model.script(answer({ findings, resolved: [] }));
    expect((await ask()).answer.findings).toEqual(findings);
  });

  test('is shown all of a long prompt, even one that starts like a slash command', async () => {
    const { model, ask, answer } = await setUpReviewer(name);
    model.script(answer(pass));
    const prompt = `/clear\n${Array.from({ length: 15_000 }, (_, line) => `+é line ${line}`).join('\n')}`;
    await ask(prompt);
    expect(model.requests.at(-1).includes(JSON.stringify(prompt).slice(1, -1))).toBe(true);
  });

  test.each([
    [401, 'The key was revoked', /revoked/, 'login'],
    [429, 'Too many requests', /Too many requests/i, 'overload'],
  ])('gives up on HTTP %i with the reason', async (status, message, reason, why) => {
    const { model, ask } = await setUpReviewer(name);
    model.script({ status, message });
    const error = await ask('Review this.', { model: 'chosen-model' }).catch((error) => error);
    expect(error).toMatchObject({ ...unavailable(reason), why });
    expect(error.message).toMatch(new RegExp(`^The reviewer ${name} failed: .*$`));
    expect(model.requests.length).toBeLessThan(10);
  });

  test('is not asked again with less when the prompt is too long', async () => {
    const { model, ask, answer } = await setUpReviewer(name);
    const tooLong = { status: 400, message: 'prompt is too long: 2000000 tokens > 1000000 maximum' };
    model.script((body) => (body.includes('+the long diff') ? tooLong : answer(pass)));
    await expect(ask('+the long diff')).rejects.toMatchObject(unavailable(/too long/));
  });

  test('says that it is not logged in', async () => {
    const { sandbox, ask } = await setUpReviewer(name);
    for (const key of ['MOCK_KEY', 'ANTHROPIC_API_KEY', 'GEMINI_API_KEY']) delete sandbox.env[key];
    await expect(ask()).rejects.toMatchObject({
      ...unavailable(/MOCK_KEY|Not logged in|GEMINI_API_KEY/),
      why: 'login',
    });
  });

  test.each([
    ['an empty answer', '', /empty/],
    ['prose', 'Looks good to me.', /not one whole JSON value: Looks good to me/],
  ])('does not pass on %s', async (_, text, reason) => {
    const { model, ask } = await setUpReviewer(name);
    model.script({ text });
    await expect(ask()).rejects.toMatchObject(unavailable(reason));
  });
});
