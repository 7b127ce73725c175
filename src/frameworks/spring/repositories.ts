/** What a repository of Spring Data inherits: its entity is the first type argument of its base. */
import { holding, methodGiving, type Summary } from "../summary";

const FOUND = "FoundEntities";

export const repositories: Summary = {
  containers: {
    [FOUND]: {
      itself: "filter stream iterator findFirst findAny toList getContent",
      item: "get orElse orElseGet orElseThrow next getFirst getLast",
    },
  },
  members: {
    "org.springframework.data.**.*Repository"(type, name) {
      const entity = type.lineage
        .flatMap(({ baseArguments }) => baseArguments.slice(0, 1))
        .find(({ kind }) => kind === "class")?.instance;
      if (/^(?:save|saveAndFlush|insert|getById|getOne|getReferenceById)$/.test(name)) return methodGiving(entity);
      return /^(?:findById|findOne|findAll|findAllById|saveAll)$/.test(name)
        ? methodGiving(holding(FOUND, entity))
        : undefined;
    },
  },
};
