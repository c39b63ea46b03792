import { type Place, type Session, withSession } from '../check/session.js';

/**
 * A look at the clone as the user's own shell sees it. Gemini's shell overrides `core.hooksPath` through
 * the environment, which says nothing about how the clone is set up.
 */
export function withSetupSession<Result>(
  place: Place,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const env = { ...(place.env ?? process.env) };
  // The numbering has to stay whole, so the setting gets a name that git ignores.
  const ignored = 'review-gate.ignored';
  for (const [name, value = ''] of Object.entries(env)) {
    if (name.startsWith('GIT_CONFIG_KEY_')) env[name] = value.replace(/^core\.hookspath$/i, ignored);
    if (name === 'GIT_CONFIG_PARAMETERS') {
      env[name] = value.replace(/(?<=')core\.hookspath(?=['=])/gi, ignored);
    }
  }
  return withSession({ cwd: place.cwd, env }, work);
}
