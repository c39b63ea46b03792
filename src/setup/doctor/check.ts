export interface Check {
  name: string;
  ok: boolean;
  detail: string;
  /** Comes with each failure. */
  fix?: string;
}

export function passed(name: string, detail: string): Check {
  return { name, ok: true, detail };
}

export function failed(name: string, detail: string, fix: string): Check {
  return { name, ok: false, detail, fix };
}
