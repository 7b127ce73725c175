import type { Language } from "../language";
import { encodingInComment } from "../support/coding-comment";
import { METACLASS } from "./classes";
import { extract } from "./extract";
import { installedTypes } from "./installed";
import { pythonModules } from "./modules";
import { isTestFile } from "./pytest";
import { repairSource } from "./repair";
import { textAfter } from "./strings";
import { withoutTypeParameterDefaults } from "./type-parameters";

export const python: Language = {
  id: "python",
  title: "Python",
  extensions: { ".py": "python" },
  declaredEncoding: encodingInComment,
  prepareSource: withoutTypeParameterDefaults,
  repairSource,
  extract,
  isTestFile,
  folderFile: "__init__",
  family: {
    id: "python",
    modules: pythonModules,
    installed: installedTypes,
    packageFiles: ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile"],
    startFiles: ["pyproject.toml"],
    library: { file: "python/library.stub", extension: ".py" },
    traits: {
      constructorNames: ["__init__", "__new__"],
      explicitReceiver: true,
      hasMetaclasses: true,
      decoratorsRebind: true,
      fitsByShape: true,
      // Private, or of several words.
      telltaleName: /^_[a-z]|[a-z]_[a-z]/,
      visitorName: /^_?(?:visit|depart|leave)_?([A-Z]\w*)$/,
      privatePrefix: "_",
      inspectors:
        /^(?:is(?:instance|subclass|\w*function)|(?:has|get)attr|callable|type|id|cast|TypeVar|wraps|signature|assert(?:Is|Not|Equal|In)\w*)$/,
      textAfter,
      weighsTargets: true,
      hashing: {
        classes: ["Mapping", "AbstractSet"],
        lookups: new Set("get pop setdefault add __getitem__ __setitem__ __delitem__ __contains__".split(" ")),
        method: "__hash__",
      },
      followedMethods: new Set(["__enter__", "__exit__", "__aenter__", "__aexit__"]),
      followsAccessors: true,
      standInMethods: { __str__: "__repr__", __contains__: "__iter__" },
      methods: {
        add: "__add__",
        await: "__await__",
        call: "__call__",
        index: "__getitem__",
        setIndex: "__setitem__",
        iterate: "__iter__",
        next: "__next__",
        missingMember: "__getattr__",
        readsRunMissingMember: true,
        setMember: "__setattr__",
        descriptorGet: "__get__",
        descriptorSet: "__set__",
        deleteMember: "__delattr__",
        descriptorDelete: "__delete__",
        metaclass: METACLASS,
      },
      classes: { iterable: "Iterable", awaitable: "Awaitable", tuple: "tuple", accessor: "property" },
    },
  },
};
