/** Prisma. Its client is generated and seldom in the repository, so a query is known by its method and its argument. */
import type { Call, Framework, Wire } from "../framework";

const OWN = "findMany,findFirst,findUnique,findFirstOrThrow,findUniqueOrThrow,createMany,updateMany,deleteMany";
const COMMON = "create,update,upsert,delete,count,aggregate,groupBy";

export const prisma: Framework = {
  name: "prisma",
  title: "Prisma",
  family: "typescript",
  packages: ["@prisma"],
  calls: {
    [`<any>.{${OWN}}`]: query,
    [`<any>.{${COMMON}}`](call, wire) {
      const options = call.arg(0);
      if (options.isRecordInPlace && options.keys.some((key) => key === "where" || key === "data")) query(call, wire);
    },
  },
};

function query({ spelledMember: model, spelledName, callee }: Call, wire: Wire): void {
  if (model && callee.id === undefined) wire.consume("database", `${model}.${spelledName}`, "references");
}
