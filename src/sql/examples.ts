import type { Parameter } from "./statement";

export interface SqlExample {
  question: string;
  query: string;
  params?: Record<string, Parameter>;
}

export const SQL_EXAMPLES: readonly SqlExample[] = [
  {
    question: "Which functions have the most callers?",
    query: "SELECT callee, count(*) AS callers FROM calls GROUP BY callee ORDER BY callers DESC, callee LIMIT 10",
  },
  {
    question: "Which calls did only the tests reveal?",
    query: "SELECT caller, callee, count FROM calls WHERE provenance = 'runtime' ORDER BY count DESC, caller, callee",
  },
  {
    question: "What can a function reach, at any depth?",
    query:
      "WITH RECURSIVE reached(id) AS (SELECT id FROM symbols WHERE name = :name " +
      "UNION SELECT callee FROM calls JOIN reached ON caller = reached.id) SELECT id FROM reached ORDER BY id",
    params: { name: "main" },
  },
  {
    question: "Which complex functions has no test run?",
    query:
      "SELECT id, complexity FROM symbols WHERE complexity >= :least AND kind IN ('function', 'method') " +
      "AND id NOT IN (SELECT symbol FROM coverage) ORDER BY complexity DESC, id",
    params: { least: 3 },
  },
  {
    question: "Which modules from outside the project are imported most?",
    query:
      "SELECT module, count(DISTINCT file) AS files FROM imports WHERE target IS NULL AND NOT broken " +
      "GROUP BY module ORDER BY files DESC, module",
  },
  {
    question: "Which tests run a file's code?",
    query:
      "SELECT DISTINCT tests.id, outcome FROM tests JOIN coverage ON coverage.test = tests.id " +
      "JOIN symbols ON symbols.id = coverage.symbol WHERE symbols.file LIKE :file ORDER BY tests.id",
    params: { file: "%cart.py" },
  },
  {
    question: "Which functions changed most often, and by how many authors?",
    query:
      "SELECT symbol, count(*) AS commits, count(DISTINCT email) AS authors FROM changes " +
      "JOIN commits ON commits.id = commit_id JOIN symbols ON symbols.id = symbol " +
      "WHERE kind IN ('function', 'method') GROUP BY symbol ORDER BY 2 DESC, symbol LIMIT 10",
  },
  {
    question: "How large is the project in each language?",
    query: "SELECT :project AS project, language, count(*) AS files, sum(lines) AS lines FROM files GROUP BY language",
  },
];
