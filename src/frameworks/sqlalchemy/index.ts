/**
 * SQLAlchemy, Flask-SQLAlchemy and SQLModel. A statement, a query and a result are all one container of rows here: what
 * matters is which model comes out at the end.
 */
import type { Call, Finder, Framework, Value } from "../framework";
import { holding, instanceOf, type Outcome } from "../summary";
import { alembicMigrations } from "./migrations";

const ALCHEMY = "{sqlalchemy,sqlmodel,flask_sqlalchemy}";
/** A session is often a parameter with no type, or comes from a factory. These methods' arguments tell the rest. */
const SESSION = `{${ALCHEMY}.**,<parameter>{,.**}}`;
const ROWS = "Rows";

export const sqlalchemy: Framework = {
  name: "sqlalchemy",
  title: "SQLAlchemy",
  family: "python",
  packages: ["sqlalchemy", "sqlmodel", "flask_sqlalchemy"],
  migrations: alembicMigrations,
  skipsDeclarations: true,
  annotations: {
    [`${ALCHEMY}.**.event.listens_for`](call, listener, wire) {
      wire.entry("listener", listener, call.arg(1).text);
      if (call.arg(0).kind === "class") wire.link("event", listener, { from: call.arg(0) });
    },
    [`${ALCHEMY}.**.{validates,reconstructor}`](call, hook, wire) {
      wire.link("hook", hook, { from: hook.parent });
      for (const at of call.args.filter(({ baseText }) => baseText)) {
        const fields = hook.parent.member(at.baseText!).each.filter(({ id }) => id);
        wire.field({ name: at.baseText!, kind: "string", at, mayBeMissing: true }, [hook.parent], fields);
      }
    },
  },
  calls: {
    "<any>.filter_by"(call, wire) {
      const models = wire.rowsIn(call.receiver);
      // After a join, the keywords are those of the model that was joined last.
      const mayBeMissing = call.receiver.madeBy().some(({ spelledName }) => /join/.test(spelledName));
      for (const name of models.length > 0 ? call.keywords : []) {
        const fields = models.flatMap((model) => model.member(name).each).filter(({ id }) => id);
        wire.field({ name, kind: "keyword", at: call, keyword: name, mayBeMissing }, models, fields);
      }
    },
    [`${ALCHEMY}.**.{select,insert,update,delete,query,get,get_or_404,add,merge}`](call, wire) {
      const argument = call.arg(0, "entity", "instance");
      const models = argument.kind === "class" ? argument.definitions : wire.classesOf(argument);
      for (const { name } of models) wire.consume("database", `${name}.${call.name}`, "references");
    },
    [`${ALCHEMY}.**.event.listen`]: (call, wire) => wire.entry("listener", call.arg(2), call.arg(1).text),
  },
  summary: {
    bases: {
      [`${ALCHEMY}.**.{DeclarativeBase,declarative_base(),SQLAlchemy().Model}`]: {
        has: (name) => /^(?:_.*|metadata|registry|query|query_class)$/.test(name),
        isModel: true,
        refusesKeywords: true,
      },
    },
    containers: {
      [ROWS]: {
        itself:
          "where filter filter_by join outerjoin join_from select_from order_by group_by having limit offset distinct options " +
          "with_for_update execution_options populate_existing union union_all params slice yield_per scalars unique " +
          "all fetchall fetchmany paginate select",
        item: "first one one_or_none scalar scalar_one scalar_one_or_none get get_or_404 first_or_404 one_or_404",
      },
    },
    types: { "sqlalchemy.**.Mapped": "", [`${ALCHEMY}.**.{DynamicMapped,WriteOnlyMapped,Query,ScalarResult}`]: ROWS },
    results: {
      [`{${ALCHEMY}.**.select,${SESSION}.query}`]: (call) =>
        call.args.length === 1 ? holding(ROWS, rowOf(call)) : undefined,
      [`${SESSION}.{get,get_one,get_or_404}`]: (call) => (call.args.length > 1 ? rowOf(call) : undefined),
      [`${SESSION}.{execute,exec,scalars,paginate}`]: (call) => holding(ROWS, { itemOf: call.arg(0) }),
      [`${SESSION}.{scalar,first_or_404,one_or_404}`]: (call) => ({ itemOf: call.arg(0) }),
      [`${ALCHEMY}.**.relationship`](call, find) {
        const row = instanceOf(modelsOf(call.arg(0, "argument"), find));
        const isList =
          call.arg("uselist").flag ??
          (call.arg("secondary").exists || call.arg("lazy").text === "dynamic" || undefined);
        if (isList !== undefined) return isList ? holding(ROWS, row) : row;
        // Which end has the foreign key is not looked at.
        return [row, { alsoHolding: ROWS, of: row }];
      },
    },
    members: {
      [`${ALCHEMY}.**`](type, name, find) {
        if (type.own(name).exists) return undefined;
        if (name === "query") return holding(ROWS, instanceOf(type));
        const rows = find
          .callsWith("backref", name)
          .filter((call) => modelsOf(call.arg(0), find).some(({ id }) => id === type.id))
          .map(({ caller }) => instanceOf(caller.parent));
        return [rows, { alsoHolding: ROWS, of: rows }];
      },
    },
  },
};

/** Where nothing shows that the receiver is a session, only a model as the argument does. */
function rowOf(call: Call): Outcome {
  const model = call.arg(0, "entity");
  return call.callee.is(`${ALCHEMY}.**`) || model.is(`${ALCHEMY}.**`) ? instanceOf(model) : undefined;
}

function modelsOf(argument: Value, find: Finder): Value[] {
  const name = argument.text?.split(".").at(-1);
  if (name === undefined) return argument.kind === "function" ? argument.held.definitions : argument.definitions;
  return find.classesNamed(name).filter((type) => type.name === name && type.is(`${ALCHEMY}.**`));
}
