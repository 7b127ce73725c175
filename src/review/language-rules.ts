/** What a proof of breakage must know of a language, beyond its facts. */
export interface LanguageRules {
  /** A name that exists without any declaration. */
  isBuiltIn(name: string): boolean;
  /** Where the number of arguments is checked: when the call runs, when it is compiled, or nowhere. */
  checksArguments: "run" | "compile" | "never";
  /** A file sees nothing of another without importing it. */
  importsEverything: boolean;
}

const wordsOf = (text: string): Set<string> => new Set(text.split(/\s+/));

const PYTHON_BUILT_INS = wordsOf(`abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr
  classmethod compile complex copyright credits delattr dict dir divmod enumerate eval exec exit filter float format
  frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len license list locals map
  max memoryview min next object oct open ord pow print property quit range repr reversed round set setattr slice sorted
  staticmethod str sum super tuple type vars zip basestring cmp execfile long raw_input unichr unicode xrange _
  Ellipsis NotImplemented BaseException BaseExceptionGroup Exception ExceptionGroup GeneratorExit KeyboardInterrupt
  StopAsyncIteration StopIteration SystemExit Warning`);
const PYTHON_ERRORS = wordsOf(`Arithmetic Assertion Attribute BlockingIO BrokenPipe Buffer ChildProcess Connection
  ConnectionAborted ConnectionRefused ConnectionReset EOF Environment FileExists FileNotFound FloatingPoint IO Import
  Indentation Index Interrupted IsADirectory Key Lookup Memory ModuleNotFound Name NotADirectory NotImplemented OS
  Overflow Permission ProcessLookup PythonFinalization Recursion Reference Runtime Syntax System Tab Timeout Type
  UnboundLocal Unicode UnicodeDecode UnicodeEncode UnicodeTranslate Value Windows ZeroDivision Bytes Deprecation
  Encoding Future PendingDeprecation Resource User`);

/** Those of browsers, test runners and TypeScript that projects often define for themselves, and Node does not have. */
const SCRIPT_GLOBALS = wordsOf(`window document self location history navigator localStorage sessionStorage name close
  open print requestAnimationFrame cancelAnimationFrame requestIdleCallback reportError Node Element Text Range Image
  Worker WebSocket XMLHttpRequest EventSource EventListener ResizeObserver IntersectionObserver MutationObserver require
  module exports __dirname __filename describe it test expect beforeEach afterEach beforeAll afterAll jest vi Awaited
  Partial Required Readonly Record Pick Omit Exclude Extract NonNullable NoInfer Parameters ReturnType InstanceType
  ConstructorParameters PromiseLike ArrayLike Iterable Iterator AsyncIterable AsyncIterator Disposable AsyncDisposable
  PropertyKey RequestInit HeadersInit BodyInit`);

const isScriptGlobal = (name: string): boolean => name in globalThis || SCRIPT_GLOBALS.has(name);

const RULES: Record<string, LanguageRules> = {
  python: {
    isBuiltIn: (name) =>
      PYTHON_BUILT_INS.has(name) ||
      /^__\w+__$/.test(name) ||
      PYTHON_ERRORS.has(/^(\w+)(?:Error|Warning)$/.exec(name)?.[1] ?? ""),
    checksArguments: "run",
    importsEverything: true,
  },
  typescript: { isBuiltIn: isScriptGlobal, checksArguments: "compile", importsEverything: false },
  javascript: { isBuiltIn: isScriptGlobal, checksArguments: "never", importsEverything: false },
};

/** Without rules, what looks like a break is reported as a possible one. */
export function rulesOf(languageId: string): LanguageRules | undefined {
  return RULES[languageId];
}
