const { captureStackTrace } = Error;
const OwnError = Error;
const callSites = (_error: Error, sites: NodeJS.CallSite[]): NodeJS.CallSite[] => sites;

/** The scripts of the frames that led to `callee`, the nearest first. Built-in functions have none, and are left out. */
export function scriptsCalling(callee: (...args: never[]) => unknown, depth: number): string[] {
  const { prepareStackTrace, stackTraceLimit } = OwnError;
  try {
    Object.assign(OwnError, { prepareStackTrace: callSites, stackTraceLimit: depth });
    const holder: { stack?: NodeJS.CallSite[] } = {};
    captureStackTrace(holder, callee);
    return holder.stack!.flatMap((site) => (site.isAsync() ? undefined : site.getFileName()) || []);
  } catch {
    // A test has frozen Error, or has nearly used up the stack.
    return [];
  } finally {
    Reflect.set(OwnError, "prepareStackTrace", prepareStackTrace);
    Reflect.set(OwnError, "stackTraceLimit", stackTraceLimit);
  }
}
