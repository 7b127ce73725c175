export interface Verdict {
  /** `off` is something optional that has not been set up, or that lags. */
  status: "ok" | "off" | "broken";
  detail: string;
  /** Left out where the detail says it. */
  fix?: string;
}

export interface Finding extends Verdict {
  subject: string;
}

export const ok = (detail: string): Verdict => ({ status: "ok", detail });
export const off = (detail: string, fix?: string): Verdict => ({ status: "off", detail, fix });
export const broken = (detail: string, fix?: string): Verdict => ({ status: "broken", detail, fix });
