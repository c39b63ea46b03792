/** The git commands in what GIT_TRACE wrote, in alphabetical order. */
export function tracedCalls(trace: string) {
  return [...trace.matchAll(/built-in: git ([\w-]+)/g)].map(([, name]) => name).sort();
}
