import type { Call } from './tool.js';

export type Tell = (message: string, steps?: { done: number; total: number }) => void;

const heartbeat = 10_000;

/** Reports progress to a client that asked for it. One model call can outlast a client's patience, so the last word is repeated. */
export async function withProgress<Result>(
  { request }: Call,
  work: (tell: Tell) => Promise<Result>,
): Promise<Result> {
  const progressToken = request._meta?.progressToken;
  let latest: { message: string; done: number; total?: number } | undefined;
  let repeats = 0;
  const notify = (): void => {
    if (progressToken === undefined || !latest) return;
    // The protocol wants each figure higher than the last. These creep towards the next step.
    const progress = latest.done + repeats / (repeats + 100);
    repeats += 1;
    const params = { progressToken, progress, total: latest.total, message: latest.message };
    // A client that has gone cancels the work by itself.
    request.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  const timer = setInterval(notify, heartbeat);
  try {
    return await work((message, steps) => {
      if (steps && steps.done !== latest?.done) repeats = 0;
      latest = { message, done: 0, ...steps };
      notify();
    });
  } finally {
    clearInterval(timer);
  }
}
